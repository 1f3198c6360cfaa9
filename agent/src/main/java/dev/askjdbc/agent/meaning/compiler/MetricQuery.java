package dev.askjdbc.agent.meaning.compiler;

import dev.askjdbc.agent.meaning.semantics.Calculation.Aggregate;
import dev.askjdbc.agent.meaning.semantics.Calculation.RowValue;
import dev.askjdbc.agent.meaning.semantics.Dataset;
import dev.askjdbc.agent.meaning.semantics.DimensionName;
import dev.askjdbc.agent.meaning.semantics.Fragment;
import dev.askjdbc.agent.meaning.semantics.GovernedMetric;
import dev.askjdbc.agent.meaning.semantics.Granularity;
import dev.askjdbc.agent.meaning.semantics.SemanticModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The metrics of one SELECT, which decide what its other names mean and what rows it has. */
final class MetricQuery {
  private final List<GovernedMetric> metrics;
  private final Compilation compilation;
  private final SemanticModel model;
  private final Map<String, DimensionName> keys = new HashMap<>();
  private final List<Aggregate> aggregates = new ArrayList<>();

  MetricQuery(List<GovernedMetric> metrics, Compilation compilation) {
    this.metrics = metrics;
    this.compilation = compilation;
    this.model = compilation.routes().model();
    metrics.forEach(
        metric ->
            aggregates.addAll(about(metric, () -> Compilation.aggregates(metric.calculation()))));
  }

  /** A name in full, so that two spellings of one thing are equal. A bare time gets its grain. */
  DimensionName key(String written) {
    return keys.computeIfAbsent(written, this::withGrain);
  }

  private DimensionName withGrain(String written) {
    DimensionName name = spelt(written);
    if (!name.suffix().isEmpty() || !name.metric().isEmpty()) {
      return name;
    }
    Stream<Granularity> grains =
        name.isMetricTime()
            ? Stream.concat(
                metrics.stream()
                    .flatMap(it -> Compilation.timedAggregates(it.calculation()).stream())
                    .filter(it -> it.time().isPresent())
                    .map(compilation::grainOf),
                Stream.of(
                    metrics.stream()
                        .map(it -> it.grain().orElse(Granularity.DAY))
                        .max(Comparator.naturalOrder())
                        .orElse(Granularity.DAY)))
            : aggregates.stream()
                .flatMap(
                    it ->
                        compilation
                            .routes()
                            .find(it.dataset(), name)
                            .flatMap(Routes.Route::grain)
                            .stream());
    return grains
        .max(Comparator.naturalOrder())
        .map(grain -> name.at(grain.toString()))
        .orElse(name);
  }

  /** A name in WHERE. A bare {@code metric_time} is a day there, unless a time of day is tested. */
  DimensionName condition(String written, boolean testsClock) {
    DimensionName name = spelt(written);
    if (name.isMetricTime() && name.suffix().isEmpty()) {
      return testsClock ? name.at(DimensionName.FINEST) : name;
    }
    return key(written);
  }

  MetricRows rows(Slice slice) {
    if (metrics.isEmpty()) {
      return values(slice);
    }
    return new Combination(compilation)
        .of(
            metrics.stream()
                .map(
                    metric ->
                        about(
                            metric,
                            () -> compilation.rows(metric.name(), metric.calculation(), slice)))
                .toList());
  }

  private DimensionName spelt(String written) {
    DimensionName name = DimensionName.parse(written, model.spines());
    if (name.isMetricTime() || aggregates.isEmpty()) {
      return name;
    }
    List<Dataset> datasets = aggregates.stream().map(Aggregate::dataset).distinct().toList();
    return compilation.routes().spelt(datasets, name).or(() -> asMetric(name)).orElse(name);
  }

  /** {@code customer__orders} is the metric {@code orders} of each customer. */
  private Optional<DimensionName> asMetric(DimensionName name) {
    int last = name.links().size() - 1;
    boolean isDimension =
        aggregates.stream()
            .anyMatch(it -> compilation.routes().find(it.dataset(), name).isPresent());
    return model
        .metric(name.name())
        .filter(metric -> last >= 0 && !isDimension && metric.listed())
        .map(
            metric ->
                new DimensionName(
                    name.links().subList(0, last),
                    name.links().get(last),
                    name.suffix(),
                    metric.name()));
  }

  /** With no metric, the values that some dimensions of one dataset take. */
  private MetricRows values(Slice slice) {
    List<DimensionName> names =
        Stream.concat(slice.keys().stream(), slice.filters().stream())
            .flatMap(it -> it.slots().stream())
            .toList();
    if (slice.keys().isEmpty()) {
      throw new CompileException(
          "Select MEASURE(metric) or a dimension from ask.metrics. ASK.METRICS lists them.");
    }
    FromClause from;
    Function<Fragment<DimensionName>, String> spell;
    if (names.stream().allMatch(DimensionName::isMetricTime)) {
      from = new FromClause(compilation);
      Moment time =
          from.addSpine(
              "FROM",
              compilation.spineFor(
                  names.stream()
                      .map(compilation::grainOf)
                      .min(Comparator.naturalOrder())
                      .orElse(Granularity.DAY)));
      spell = fragment -> fragment.fill(name -> from.time(time, name));
    } else {
      FactRows facts =
          new FactRows(
              Aggregate.plain(holder(names), Fragment.of(RowValue.own("1")), Optional.empty()),
              compilation);
      from = facts.from();
      spell = facts::sql;
    }
    Map<Fragment<DimensionName>, String> keys = slice.spell(spell);
    slice.filters().forEach(filter -> from.where(spell.apply(filter)));
    return from.select(keys, List.of(), true);
  }

  private Dataset holder(List<DimensionName> names) {
    return model.datasets().stream()
        .filter(
            dataset ->
                names.stream()
                    .allMatch(
                        name ->
                            name.metric().isEmpty()
                                && compilation.routes().exact(dataset, name).stream()
                                    .anyMatch(route -> route.hops().isEmpty())))
        .min(Comparator.comparing(dataset -> !dataset.ownNames().contains(names.get(0).name())))
        .orElseThrow(
            () ->
                new CompileException(
                    "Without a MEASURE, a query lists dimensions of one table, and no table has %s. A metric is written as MEASURE(metric).",
                    names.stream().distinct().toList()));
  }

  private static <T> T about(GovernedMetric metric, Supplier<T> work) {
    try {
      return work.get();
    } catch (CompileException | UnsupportedOperationException e) {
      Optional<String> missing =
          e instanceof CompileException cause ? cause.missingTable() : Optional.empty();
      throw new CompileException(
          missing, "MEASURE(%s): %s".formatted(metric.name(), e.getMessage()));
    }
  }
}
