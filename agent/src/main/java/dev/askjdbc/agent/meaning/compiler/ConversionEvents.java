package dev.askjdbc.agent.meaning.compiler;

import dev.askjdbc.agent.meaning.semantics.Calculation.Aggregate;
import dev.askjdbc.agent.meaning.semantics.Calculation.Conversion;
import dev.askjdbc.agent.meaning.semantics.Calculation.Derived;
import dev.askjdbc.agent.meaning.semantics.Calculation.RowValue;
import dev.askjdbc.agent.meaning.semantics.DimensionName;
import dev.askjdbc.agent.meaning.semantics.Fragment;
import dev.askjdbc.agent.meaning.semantics.Granularity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Computes a conversion metric. Each conversion counts once, under its latest base event's keys.
 */
record ConversionEvents(String name, Conversion conversion, Compilation compilation) {
  MetricRows rows(Slice asked) {
    Slice slice = asked.filtered(conversion.filters());
    if (conversion.base().snapshot().isPresent() || conversion.converted().snapshot().isPresent()) {
      throw new CompileException(
          "A conversion of a measure that does not add over time is not supported.");
    }
    MetricRows base = new Aggregation("base_events", conversion.base(), compilation).simple(slice);
    MetricRows both = new Combination(compilation).of(List.of(base, converted(slice)));
    String value =
        conversion.rate()
            ? Derived.ratio(compilation.dialect()).fill(side -> both.columns().value(1 - side))
            : both.columns().value(1);
    return both.with(List.of(MetricRows.Value.of(name, value)));
  }

  private MetricRows converted(Slice slice) {
    Granularity grain =
        compilation.grainOf(conversion.base()).atLeast(compilation.grainOf(conversion.converted()));
    Aggregation aggregation = new Aggregation("conversions", conversion.converted(), compilation);
    FromClause from = new FromClause(compilation);
    MetricRows.Columns base = from.add("FROM", baseEvents(slice, grain), "base");
    MetricRows.Columns later = from.add("JOIN", laterEvents(aggregation, grain), "later");
    int time = conversion.matches().size();
    List<String> terms =
        new ArrayList<>(
            IntStream.range(0, time)
                .mapToObj(i -> base.value(i) + " = " + later.value(i))
                .toList());
    terms.add(base.value(time) + " <= " + later.value(time));
    conversion
        .window()
        .ifPresent(
            window ->
                terms.add(
                    base.value(time)
                        + " > "
                        + new SpineJoins(compilation)
                            .moment(later.value(time), grain)
                            .minus(window)));
    from.on(terms);
    // The keys break a tie between base events, so that an answer is the same on every run.
    String place =
        "ROW_NUMBER() OVER (PARTITION BY %s ORDER BY %s)"
            .formatted(
                later.value(time + 1),
                String.join(
                    ", ",
                    Combination.both(
                        List.of(base.value(time + 1) + " DESC"),
                        List.copyOf(base.keys().values()))));
    List<MetricRows.Value> values =
        Combination.both(
            List.of(MetricRows.Value.of("place", place)),
            later.values().subList(time + 2, later.values().size()));
    MetricRows credited =
        aggregation.ofRows(from.select(base.keys(), values, false), rows -> rows.value(0) + " = 1");
    // The keys are the base's, and so is the time whose gaps are filled.
    Aggregate own = conversion.base();
    Aggregate shown =
        new Aggregate(
            own.dataset(),
            own.formula(),
            Optional.empty(),
            own.time(),
            List.of(),
            Optional.empty(),
            conversion.converted().fillsGaps(),
            conversion.converted().fill());
    return new Aggregation("conversions", shown, compilation).filled(credited, slice);
  }

  /** What must match, the time at the grain of both events, and then at its own. */
  private MetricRows baseEvents(Slice slice, Granularity grain) {
    FactRows facts = new FactRows(conversion.base(), compilation);
    Map<Fragment<DimensionName>, String> keys = slice.spell(facts::sql);
    slice
        .filtered(conversion.base().filters())
        .filters()
        .forEach(filter -> facts.from().where(facts.sql(filter)));
    List<MetricRows.Value> values =
        Routes.plus(
            matched(facts, Conversion.Match::base, grain),
            MetricRows.Value.of("own_time", facts.time().start()));
    return facts.from().select(keys, values, false);
  }

  /** What must match, the time, a number of its own, and then what is aggregated. */
  private MetricRows laterEvents(Aggregation aggregation, Granularity grain) {
    FactRows facts = new FactRows(conversion.converted(), compilation);
    conversion.converted().filters().forEach(filter -> facts.from().where(facts.sql(filter)));
    // Any order would do, but many engines number no rows without one.
    String number = "ROW_NUMBER() OVER (ORDER BY " + facts.time().at(grain) + ")";
    List<MetricRows.Value> values =
        Routes.plus(
            matched(facts, Conversion.Match::converted, grain),
            MetricRows.Value.of("event_number", number));
    return facts.from().select(Map.of(), aggregation.rowValues(facts, values), false);
  }

  private List<MetricRows.Value> matched(
      FactRows facts, Function<Conversion.Match, RowValue> side, Granularity grain) {
    return Routes.plus(
        conversion.matches().stream()
            .map(match -> MetricRows.Value.of("matched", facts.value(side.apply(match))))
            .toList(),
        MetricRows.Value.of("event_time", facts.time().at(grain)));
  }
}
