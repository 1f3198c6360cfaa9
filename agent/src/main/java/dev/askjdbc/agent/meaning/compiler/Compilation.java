package dev.askjdbc.agent.meaning.compiler;

import dev.askjdbc.agent.meaning.semantics.Calculation;
import dev.askjdbc.agent.meaning.semantics.Calculation.Aggregate;
import dev.askjdbc.agent.meaning.semantics.Calculation.Conversion;
import dev.askjdbc.agent.meaning.semantics.Calculation.Cumulative;
import dev.askjdbc.agent.meaning.semantics.Calculation.Derived;
import dev.askjdbc.agent.meaning.semantics.Calculation.Input;
import dev.askjdbc.agent.meaning.semantics.Calculation.Offset;
import dev.askjdbc.agent.meaning.semantics.Calculation.Unusable;
import dev.askjdbc.agent.meaning.semantics.DimensionName;
import dev.askjdbc.agent.meaning.semantics.Fragment;
import dev.askjdbc.agent.meaning.semantics.GovernedMetric;
import dev.askjdbc.agent.meaning.semantics.Granularity;
import dev.askjdbc.agent.meaning.semantics.TimeSpine;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.text.Nearest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The work on one query: it turns each calculation into rows, within a limit on their number. */
final class Compilation {
  private static final int MOST_PARTS = 400;
  private static final int DEEPEST = 50;
  private static final Pattern WINDOW = Pattern.compile("(?i)\\bover\\b");

  private final Routes routes;
  private final Dialect dialect;
  private int parts;
  private int depth;

  Compilation(Routes routes, Dialect dialect) {
    this.routes = routes;
    this.dialect = dialect;
  }

  Dialect dialect() {
    return dialect;
  }

  Routes routes() {
    return routes;
  }

  DatasetSql datasets() {
    return routes.sql();
  }

  GovernedMetric metric(String name) {
    return routes
        .model()
        .metric(name)
        .orElseThrow(
            () ->
                new CompileException(
                    "There is no metric %s.%s ASK.METRICS lists them.",
                    name,
                    nearest(
                        name,
                        routes.model().metrics().stream().map(GovernedMetric::name).toList())));
  }

  MetricRows rows(String name, Calculation calculation, Slice slice) {
    if (++parts > MOST_PARTS || ++depth > DEEPEST) {
      throw new CompileException(
          "It is built from more than %d metrics, or from itself.", MOST_PARTS);
    }
    MetricRows rows;
    if (calculation instanceof Aggregate aggregate) {
      rows = new Aggregation(name, aggregate, this).simple(slice);
    } else if (calculation instanceof Cumulative running) {
      rows = new Aggregation(name, running.base(), this).cumulative(running, slice);
    } else if (slice.offset().isPresent()) {
      rows = moved(name, calculation, slice);
    } else if (calculation instanceof Conversion conversion) {
      rows = new ConversionEvents(name, conversion, this).rows(slice);
    } else if (calculation instanceof Derived derived) {
      rows = derived(name, derived, slice);
    } else {
      throw new CompileException("%s", ((Unusable) calculation).reason());
    }
    depth--;
    return rows;
  }

  /** The aggregates whose dimensions a calculation is grouped and filtered by. */
  static List<Aggregate> aggregates(Calculation calculation) {
    return aggregates(calculation, false);
  }

  /** The same and the later events of conversions, which all decide the default grain. */
  static List<Aggregate> timedAggregates(Calculation calculation) {
    return aggregates(calculation, true);
  }

  private static List<Aggregate> aggregates(Calculation calculation, boolean withConverted) {
    List<Aggregate> found = new ArrayList<>();
    Set<Calculation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Calculation> next = new ArrayDeque<>(List.of(calculation));
    while (!next.isEmpty()) {
      Calculation at = next.pop();
      if (at instanceof Aggregate aggregate) {
        found.add(aggregate);
      } else if (at instanceof Cumulative running) {
        found.add(running.base());
      } else if (at instanceof Conversion conversion) {
        found.add(conversion.base());
        if (withConverted) {
          found.add(conversion.converted());
        }
      } else if (at instanceof Derived derived) {
        derived.inputs().stream().map(Input::calculation).filter(seen::add).forEach(next::add);
      } else {
        throw new CompileException("%s", ((Unusable) at).reason());
      }
    }
    return found;
  }

  Routes.Route route(Aggregate of, DimensionName name) {
    return routes
        .find(of.dataset(), name)
        .orElseThrow(
            () -> {
              List<String> names =
                  Stream.concat(
                          Stream.of(DimensionName.METRIC_TIME),
                          routes.names(of.dataset()).keySet().stream().map(DimensionName::toString))
                      .toList();
              List<String> namesakes =
                  names.stream().filter(it -> it.endsWith("__" + name.name())).toList();
              return new CompileException(
                  "It cannot be grouped or filtered by %s.%s ASK.METRICS lists its dimensions.",
                  name, nearest(name.toString(), namesakes.isEmpty() ? names : namesakes));
            });
  }

  Routes.Route timeRoute(Aggregate of) {
    return route(
        of,
        of.time()
            .orElseThrow(
                () ->
                    new CompileException(
                        "It has no metric_time, because its definition names no one time. Use one of its dimensions.")));
  }

  Granularity grainOf(Aggregate aggregate) {
    return timeRoute(aggregate).grain().orElse(Granularity.DAY);
  }

  /** The grain at which a time must be known to give what a name asks of it. */
  Granularity grainOf(DimensionName name) {
    String suffix = name.suffix();
    if (suffix.isEmpty() || suffix.equals(DimensionName.FINEST)) {
      return Granularity.DAY;
    }
    return suffix.startsWith(DimensionName.EXTRACT)
        ? Granularity.named(suffix.substring(DimensionName.EXTRACT.length()))
            .orElse(Granularity.DAY)
        : name.grain().orElseGet(() -> spineWith(suffix).grain());
  }

  /** The coarsest spine whose periods make up those of a grain. */
  TimeSpine spineFor(Granularity grain) {
    return routes.model().spines().stream()
        .filter(
            spine ->
                spine.grain() == grain
                    || (spine.grain().isFinerThan(grain) && spine.grain() != Granularity.WEEK))
        .max(Comparator.comparing(TimeSpine::grain))
        .orElseThrow(
            () ->
                new CompileException(
                    "It needs a time spine with a row for each %s, and the model has none.",
                    grain));
  }

  TimeSpine spineWith(String customGrain) {
    return routes.model().spines().stream()
        .filter(spine -> spine.customGrains().containsKey(customGrain))
        .findFirst()
        .orElseThrow(() -> new CompileException("There is no grain %s.", customGrain));
  }

  private MetricRows derived(String name, Derived derived, Slice slice) {
    MetricRows inputs =
        new Combination(this)
            .of(
                derived.inputs().stream()
                    .map(
                        input ->
                            rows(
                                input.name(),
                                input.calculation(),
                                new Slice(slice.keys(), slice.filters(), input.offset())
                                    .filtered(input.filters())))
                    .toList());
    MetricRows rows =
        inputs.with(
            List.of(MetricRows.Value.of(name, derived.formula().fill(inputs.columns()::value))));
    return derived.formula().texts().stream().anyMatch(WINDOW.asPredicate())
        ? rows.nested(this)
        : rows;
  }

  /** An offset of a metric that is itself computed from others moves its finished rows. */
  private MetricRows moved(String name, Calculation calculation, Slice slice) {
    List<Aggregate> aggregates = aggregates(calculation);
    Predicate<DimensionName> isTime = key -> aggregates.stream().allMatch(it -> it.isTime(key));
    Offset offset = slice.offset().orElseThrow();
    List<DimensionName> times = slice.requireTimes(isTime);
    Granularity own =
        aggregates.stream().map(this::grainOf).max(Comparator.naturalOrder()).orElseThrow();
    SpineJoins spine = new SpineJoins(this);
    if (spine.movable(times, offset, own).isEmpty()) {
      throw new CompileException(
          "It moves %s by %s, which does not fit periods of %s. Group by a finer grain.",
          name, offset.interval(), times);
    }
    Map<Boolean, List<Fragment<DimensionName>>> onKeys =
        slice.filters().stream()
            .filter(it -> !Slice.isBound(it, isTime))
            .collect(Collectors.partitioningBy(slice::isOnKeys));
    List<Fragment<DimensionName>> early = onKeys.getOrDefault(false, List.of());
    if (early.stream().flatMap(filter -> filter.slots().stream()).anyMatch(isTime)) {
      throw new CompileException(
          "It looks back in time, so one condition cannot test both time and a dimension that is not grouped by.");
    }
    MetricRows rows =
        spine.onPeriods(
            rows(name, calculation, new Slice(slice.keys(), early, Optional.empty())),
            slice,
            isTime,
            own,
            false);
    return rows.keeping(
        onKeys.getOrDefault(true, List.of()).stream()
            .map(filter -> filter.fill(key -> rows.columns().key(Fragment.of(key))))
            .toList());
  }

  private static String nearest(String written, List<String> names) {
    return Nearest.to(written, names, 1).stream()
        .map(" Did you mean %s?"::formatted)
        .collect(Collectors.joining());
  }
}
