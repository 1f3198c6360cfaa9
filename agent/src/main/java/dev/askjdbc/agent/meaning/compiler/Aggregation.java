package dev.askjdbc.agent.meaning.compiler;

import dev.askjdbc.agent.meaning.semantics.Calculation.Aggregate;
import dev.askjdbc.agent.meaning.semantics.Calculation.Cumulative;
import dev.askjdbc.agent.meaning.semantics.Calculation.RowValue;
import dev.askjdbc.agent.meaning.semantics.Calculation.Snapshot;
import dev.askjdbc.agent.meaning.semantics.DimensionName;
import dev.askjdbc.agent.meaning.semantics.Fragment;
import dev.askjdbc.agent.meaning.semantics.Granularity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Computes one aggregate on its own table, with its offset, its filled gaps and any running total.
 */
final class Aggregation {
  private final String name;
  private final Aggregate aggregate;
  private final Compilation compilation;
  private final SpineJoins spine;

  Aggregation(String name, Aggregate aggregate, Compilation compilation) {
    this.name = name;
    this.aggregate = aggregate;
    this.compilation = compilation;
    this.spine = new SpineJoins(compilation);
  }

  MetricRows simple(Slice slice) {
    return finished(slice, Optional.empty());
  }

  /**
   * Running totals are made at the aggregate's own grain, and one then stands for a longer period.
   */
  MetricRows cumulative(Cumulative running, Slice asked) {
    Slice slice = asked.filtered(running.filters());
    boolean byTime =
        slice.keys().stream().flatMap(key -> key.slots().stream()).anyMatch(aggregate::isTime);
    if (!byTime && running.window().isEmpty() && running.toDate().isEmpty()) {
      return unfilled(simple(slice));
    }
    List<DimensionName> times = slice.requireTimes(aggregate::isTime);
    if (aggregate.snapshot().isPresent()) {
      throw new CompileException(
          "A running total of a measure that does not add over time is not supported.");
    }
    Granularity own = compilation.grainOf(aggregate);
    if (times.stream().anyMatch(time -> time.grain().equals(Optional.of(own)))) {
      return unfilled(finished(slice, Optional.of(running)));
    }
    Fragment<DimensionName> finest = Fragment.of(DimensionName.metricTime(own));
    MetricRows fine =
        finished(
            new Slice(Routes.plus(slice.keys(), finest), slice.filters(), slice.offset()),
            Optional.of(running));
    FromClause from = new FromClause(compilation);
    MetricRows.Columns days = from.add("FROM", fine, "running");
    Map<Fragment<DimensionName>, String> keys = slice.spell(days::key);
    if (running.pick() == Cumulative.Pick.AVERAGE) {
      String average = compilation.dialect().sql().average(days.value(0));
      return from.select(keys, List.of(MetricRows.Value.of(name, average)), true);
    }
    String place =
        "ROW_NUMBER() OVER (PARTITION BY %s ORDER BY %s%s)"
            .formatted(
                String.join(", ", keys.values()),
                days.key(finest),
                running.pick() == Cumulative.Pick.LAST ? " DESC" : "");
    MetricRows ranked =
        from.select(
                keys,
                List.of(
                    MetricRows.Value.of(name, days.value(0)), MetricRows.Value.of("place", place)),
                false)
            .nested(compilation);
    return ranked
        .keeping(List.of(ranked.columns().value(1) + " = 1"))
        .with(ranked.values().subList(0, 1));
  }

  /** Shows a period without rows, if the aggregate asks for that, and fills NULLs. */
  MetricRows filled(MetricRows rows, Slice slice) {
    boolean fillsGaps = aggregate.fillsGaps() && !slice.times(aggregate::isTime).isEmpty();
    if (fillsGaps || slice.offset().isPresent()) {
      MetricRows moved =
          spine.onPeriods(
              rows,
              slice.filtered(aggregate.filters()),
              aggregate::isTime,
              compilation.grainOf(aggregate),
              fillsGaps);
      return withFill(
          moved.keeping(
              slice.filters().stream()
                  .filter(
                      filter -> !Slice.isBound(filter, aggregate::isTime) && slice.isOnKeys(filter))
                  .map(filter -> filter.fill(key -> moved.columns().key(Fragment.of(key))))
                  .toList()));
    }
    return withFill(rows);
  }

  private MetricRows withFill(MetricRows rows) {
    return rows.with(
        List.of(new MetricRows.Value(name, "", aggregate.fill()).filled(rows.columns().value(0))));
  }

  /** Only a simple metric is filled in rows that other metrics bring. */
  private MetricRows unfilled(MetricRows rows) {
    return rows.with(List.of(MetricRows.Value.of(name, rows.columns().value(0))));
  }

  private MetricRows finished(Slice slice, Optional<Cumulative> running) {
    Slice all = slice.filtered(aggregate.filters());
    boolean movesLate =
        slice
            .offset()
            .flatMap(
                offset ->
                    spine.movable(
                        slice.requireTimes(aggregate::isTime),
                        offset,
                        compilation.grainOf(aggregate)))
            .isPresent();
    if (movesLate) {
      List<Fragment<DimensionName>> early =
          all.filters().stream().filter(it -> !Slice.isBound(it, aggregate::isTime)).toList();
      return filled(grouped(new Slice(slice.keys(), early, Optional.empty()), running), slice);
    }
    return filled(
        grouped(all, running), new Slice(slice.keys(), slice.filters(), Optional.empty()));
  }

  private MetricRows grouped(Slice slice, Optional<Cumulative> running) {
    boolean separable =
        slice.filters().stream()
            .allMatch(
                it ->
                    Slice.isBound(it, aggregate::isTime)
                        || it.slots().stream().noneMatch(aggregate::isTime));
    if (running.isPresent() && aggregate.rollUp().isPresent() && separable) {
      return fromSubtotals(slice, running.get());
    }
    FactRows facts = new FactRows(aggregate, compilation);
    if (running.isPresent() || slice.offset().isPresent()) {
      facts.countUnder(lookBack(facts.from(), facts.time(), slice, running));
    }
    Map<Fragment<DimensionName>, String> keys = slice.spell(facts::sql);
    slice.filters().forEach(filter -> facts.from().where(facts.sql(filter)));
    return aggregate.snapshot().isPresent()
        ? atSnapshot(facts, keys, aggregate.snapshot().get())
        : facts
            .from()
            .select(
                keys,
                List.of(MetricRows.Value.of(name, aggregate.formula().fill(facts::value))),
                true);
  }

  /** Adds up each period first, so that the look back joins periods and not rows. */
  private MetricRows fromSubtotals(Slice slice, Cumulative running) {
    Granularity own = compilation.grainOf(aggregate);
    Fragment<DimensionName> period = Fragment.of(DimensionName.metricTime(own));
    Predicate<Fragment<DimensionName>> isTime = it -> Slice.isBound(it, aggregate::isTime);
    Slice parts =
        new Slice(
            Routes.plus(slice.keys().stream().filter(isTime.negate()).toList(), period),
            slice.filters().stream().filter(isTime.negate()).toList(),
            Optional.empty());
    FromClause from = new FromClause(compilation);
    MetricRows.Columns subtotals = from.add("FROM", grouped(parts, Optional.empty()), "subtotals");
    Moment shown =
        lookBack(from, spine.moment(subtotals.key(period), own), slice, Optional.of(running));
    Function<Fragment<DimensionName>, String> spell =
        it -> isTime.test(it) ? it.fill(time -> from.time(shown, time)) : subtotals.key(it);
    Map<Fragment<DimensionName>, String> keys = slice.spell(spell);
    slice.filters().stream().filter(isTime).map(spell).forEach(from::where);
    return from.select(
        keys,
        List.of(
            MetricRows.Value.of(
                name, aggregate.rollUp().orElseThrow() + "(" + subtotals.value(0) + ")")),
        true);
  }

  private Moment lookBack(FromClause from, Moment own, Slice slice, Optional<Cumulative> running) {
    Moment time =
        running
            .map(
                it -> {
                  Moment shown = spine.joinPeriods(from, own.grain());
                  String row = Fragment.operand(own.start());
                  List<String> terms = new ArrayList<>(List.of(row + " <= " + shown.start()));
                  it.window().ifPresent(window -> terms.add(row + " > " + shown.minus(window)));
                  it.toDate().ifPresent(grain -> terms.add(row + " >= " + shown.at(grain)));
                  from.on(terms);
                  return shown;
                })
            .orElse(own);
    return slice
        .offset()
        .map(offset -> spine.shift(from, time, offset, slice.times(aggregate::isTime)))
        .orElse(time);
  }

  /**
   * The first or last time is that of the period and the listed entities, and not of each group.
   */
  private MetricRows atSnapshot(
      FactRows facts, Map<Fragment<DimensionName>, String> keys, Snapshot snapshot) {
    List<String> partition = new ArrayList<>();
    for (DimensionName entity : snapshot.per()) {
      partition.add(facts.own(entity));
      facts.from().where(Fragment.operand(facts.own(entity)) + " IS NOT NULL");
    }
    Predicate<DimensionName> isItsTime =
        key ->
            aggregate.isTime(snapshot.time())
                ? aggregate.isTime(key)
                : key.at("").equals(snapshot.time());
    keys.forEach(
        (key, sql) -> {
          if (Slice.isBound(key, isItsTime)) {
            partition.add(sql);
          } else if (key.slots().stream().anyMatch(isItsTime)) {
            throw new CompileException(
                "It does not add over time, so it cannot be grouped by an expression that mixes time with other dimensions.");
          }
        });
    String time = facts.own(snapshot.time());
    String chosen =
        "%s(%s) OVER (%s)"
            .formatted(
                snapshot.last() ? "MAX" : "MIN",
                time,
                partition.isEmpty() ? "" : "PARTITION BY " + String.join(", ", partition));
    return ofRows(
        facts
            .from()
            .select(
                keys,
                rowValues(
                    facts,
                    List.of(
                        MetricRows.Value.of("row_time", time),
                        MetricRows.Value.of("chosen_time", chosen))),
                false),
        rows -> rows.value(0) + " = " + rows.value(1));
  }

  /** Some values of each row, followed by those that the formula needs. */
  List<MetricRows.Value> rowValues(FactRows facts, List<MetricRows.Value> first) {
    return Combination.both(
        first,
        aggregate.formula().slots().stream()
            .map(it -> MetricRows.Value.of("row_value", facts.value(it)))
            .toList());
  }

  /**
   * Aggregates those of some rows that meet a condition. The formula's values come last in them.
   */
  MetricRows ofRows(MetricRows rows, Function<MetricRows.Columns, String> condition) {
    FromClause from = new FromClause(compilation);
    MetricRows.Columns columns = from.add("FROM", rows, "chosen");
    from.where(condition.apply(columns));
    List<RowValue> slots = aggregate.formula().slots();
    String value =
        aggregate
            .formula()
            .fill(
                slot ->
                    columns.value(columns.values().size() - slots.size() + slots.indexOf(slot)));
    return from.select(columns.keys(), List.of(MetricRows.Value.of(name, value)), true);
  }
}
