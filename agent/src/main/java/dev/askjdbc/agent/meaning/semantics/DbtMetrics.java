package dev.askjdbc.agent.meaning.semantics;

import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.meaning.semantics.Calculation.Aggregate;
import dev.askjdbc.agent.meaning.semantics.Calculation.Conversion;
import dev.askjdbc.agent.meaning.semantics.Calculation.Cumulative;
import dev.askjdbc.agent.meaning.semantics.Calculation.Derived;
import dev.askjdbc.agent.meaning.semantics.Calculation.Input;
import dev.askjdbc.agent.meaning.semantics.Calculation.Interval;
import dev.askjdbc.agent.meaning.semantics.Calculation.Offset;
import dev.askjdbc.agent.meaning.semantics.Calculation.RowValue;
import dev.askjdbc.agent.meaning.semantics.Calculation.Snapshot;
import dev.askjdbc.agent.meaning.semantics.Calculation.Unusable;
import dev.askjdbc.guard.dialect.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads dbt's metrics, whether they rest on measures or hold their own aggregation. One that cannot
 * be read is unusable, and spoils only those that are built on it.
 */
final class DbtMetrics {
  private static final int DEEPEST = 100;
  private static final String SLOT = "\0";

  private record Owned(Dataset dataset, SourceValue defaultTime, SourceValue source) {}

  private final DbtFilters filters;
  private final Dialect dialect;
  private final Map<String, Owned> models = new HashMap<>();
  private final Map<String, Owned> measures = new LinkedHashMap<>();
  private final Map<String, SourceValue> sources = new HashMap<>();
  private final Map<String, Calculation> done = new HashMap<>();
  private final Set<String> underWay = new HashSet<>();

  DbtMetrics(DbtFilters filters, Dialect dialect) {
    this.filters = filters;
    this.dialect = dialect;
  }

  void add(Dataset dataset, SourceValue model) {
    SourceValue time = model.get("defaults").get("agg_time_dimension");
    models.put(dataset.name(), new Owned(dataset, time, model));
    model
        .get("measures")
        .list()
        .forEach(it -> measures.put(it.get("name").word(), new Owned(dataset, time, it)));
  }

  List<GovernedMetric> read(List<SourceValue> metrics) {
    metrics.forEach(metric -> sources.put(metric.get("name").word(), metric));
    return metrics.stream()
        .map(
            metric ->
                new GovernedMetric(
                    metric.get("name").word(),
                    Stream.of(metric.get("label").text())
                        .filter(label -> !label.isEmpty())
                        .toList(),
                    metric.get("description").text(),
                    "",
                    named(metric.get("name")),
                    metric.get("time_granularity").optional().map(SourceValue::grain),
                    !metric.get("type_params").get("is_private").isTrue()))
        .toList();
  }

  private Calculation named(SourceValue reference) {
    String name = reference.word();
    SourceValue metric = sources.get(name);
    if (metric == null) {
      throw reference.mistake("There is no metric " + name + ".");
    }
    Calculation calculation = done.get(name);
    if (calculation == null) {
      if (underWay.size() > DEEPEST || !underWay.add(name)) {
        throw reference.mistake(
            name + " is defined in terms of itself, or through too many others.");
      }
      try {
        calculation = calculation(metric);
      } catch (AskException | UnsupportedOperationException e) {
        calculation = new Unusable(String.valueOf(e.getMessage()));
      }
      underWay.remove(name);
      done.put(name, calculation);
    }
    return calculation;
  }

  private Calculation calculation(SourceValue metric) {
    SourceValue parameters = metric.get("type_params");
    List<Fragment<DimensionName>> own = filters.read(metric.get("filter"));
    return switch (metric.get("type").word()) {
      case "simple" -> simple(metric, own);
      case "ratio" ->
          new Derived(
              Derived.ratio(dialect),
              List.of(
                  input(parameters.get("numerator"), own),
                  input(parameters.get("denominator"), own)));
      case "derived" -> derived(parameters, own);
      case "cumulative" -> cumulative(parameters, own);
      case "conversion" -> conversion(parameters.get("conversion_type_params"), own);
      default -> throw metric.get("type").mistake("Metrics of this type are not supported.");
    };
  }

  private Aggregate simple(SourceValue metric, List<Fragment<DimensionName>> own) {
    SourceValue parameters = metric.get("type_params");
    SourceValue aggregation = parameters.get("metric_aggregation_params");
    if (!aggregation.isPresent()) {
      return measure(parameters.get("measure"), own);
    }
    Owned model = find(models, aggregation.get("semantic_model"));
    String expression =
        parameters.get("expr").or(aggregation.get("expr")).or(metric.get("name")).required();
    return aggregate(
        new Owned(model.dataset(), model.defaultTime(), aggregation), expression, parameters, own);
  }

  private Aggregate measure(SourceValue use, List<Fragment<DimensionName>> more) {
    Owned measure = find(measures, use.get("name"));
    return aggregate(
        measure,
        DbtReader.expression(measure.source()),
        use,
        both(filters.read(use.get("filter")), more));
  }

  private Aggregate aggregate(
      Owned owned, String expression, SourceValue use, List<Fragment<DimensionName>> conditions) {
    Dataset dataset = owned.dataset();
    SourceValue source = owned.source();
    String function = source.get("agg").word();
    Optional<String> rollUp =
        switch (function) {
          case "sum", "count", "sum_boolean" -> Optional.of("SUM");
          case "min", "max" -> Optional.of(function.toUpperCase(Locale.ROOT));
          default -> Optional.empty();
        };
    Optional<Snapshot> snapshot =
        source
            .get("non_additive_dimension")
            .optional()
            .map(
                it ->
                    new Snapshot(
                        local(dataset, it.get("name")),
                        it.get("window_choice").text().equalsIgnoreCase("max"),
                        it.get("window_groupings").list().stream()
                            .map(entity -> DimensionName.of(List.of(), entity.word()))
                            .toList()));
    return new Aggregate(
        dataset,
        new Fragment<>(List.of(formula(source).split(SLOT, -1)), List.of(RowValue.own(expression))),
        rollUp,
        source
            .get("agg_time_dimension")
            .or(owned.defaultTime())
            .optional()
            .map(time -> local(dataset, time)),
        conditions,
        snapshot,
        use.get("join_to_timespine").isTrue(),
        use.get("fill_nulls_with").optional().map(SourceValue::number));
  }

  private String formula(SourceValue measure) {
    String function = measure.get("agg").word();
    SourceValue parameters = measure.get("agg_params");
    return switch (function) {
      case "sum", "min", "max" -> function.toUpperCase(Locale.ROOT) + "(" + SLOT + ")";
      case "average" -> dialect.sql().average(SLOT);
      case "count_distinct" -> "COUNT(DISTINCT " + SLOT + ")";
      // MetricFlow counts by adding, so the count of no rows is NULL.
      case "count" -> "SUM(CASE WHEN " + SLOT + " IS NOT NULL THEN 1 ELSE 0 END)";
      case "sum_boolean" -> "SUM(CASE WHEN " + SLOT + " THEN 1 ELSE 0 END)";
      case "median", "percentile" ->
          dialect
              .sql()
              .percentile(
                  SLOT,
                  function.equals("median") ? "0.5" : parameters.get("percentile").number(),
                  parameters.get("use_discrete_percentile").isTrue(),
                  parameters.get("use_approximate_percentile").isTrue());
      default -> throw measure.get("agg").mistake("This aggregation is not supported.");
    };
  }

  private Derived derived(SourceValue parameters, List<Fragment<DimensionName>> own) {
    List<Input> inputs =
        parameters.get("metrics").list().stream().map(it -> input(it, own)).toList();
    if (inputs.isEmpty()) {
      throw parameters.get("metrics").mistake("This is missing.");
    }
    return new Derived(
        Formulas.over(
            inputs.stream().map(Input::name).toList(), parameters.get("expr").required(), dialect),
        inputs);
  }

  private Input input(SourceValue use, List<Fragment<DimensionName>> own) {
    Optional<Offset> offset =
        interval(use.get("offset_window"))
            .map(window -> new Offset(window, false))
            .or(
                () ->
                    use.get("offset_to_grain")
                        .optional()
                        .map(it -> new Offset(new Interval(1, it.grain().toString()), true)));
    return new Input(
        use.get("alias").or(use.get("name")).word(),
        named(use.get("name")),
        both(filters.read(use.get("filter")), own),
        offset);
  }

  private Cumulative cumulative(SourceValue older, List<Fragment<DimensionName>> own) {
    SourceValue parameters = older.get("cumulative_type_params");
    Cumulative.Pick pick =
        switch (parameters.get("period_agg").text().toLowerCase(Locale.ROOT)) {
          case "", "first" -> Cumulative.Pick.FIRST;
          case "last" -> Cumulative.Pick.LAST;
          case "average" -> Cumulative.Pick.AVERAGE;
          default -> throw parameters.get("period_agg").mistake("This is first, last or average.");
        };
    return new Cumulative(
        base(parameters.get("metric"), older.get("measure")),
        interval(parameters.get("window").or(older.get("window"))),
        parameters
            .get("grain_to_date")
            .or(older.get("grain_to_date"))
            .optional()
            .map(SourceValue::grain),
        pick,
        both(own, filters.read(parameters.get("metric").get("filter"))));
  }

  private Conversion conversion(SourceValue parameters, List<Fragment<DimensionName>> own) {
    Aggregate base = base(parameters.get("base_metric"), parameters.get("base_measure"));
    Aggregate converted =
        base(parameters.get("conversion_metric"), parameters.get("conversion_measure"));
    SourceValue ignored = parameters.get("conversion_metric").get("filter");
    if (!filters.read(ignored).isEmpty()) {
      throw ignored.mistake(
          "A filter is not supported here. Put it on the metric that this names.");
    }
    List<Conversion.Match> matches = new ArrayList<>();
    matches.add(
        new Conversion.Match(
            property(base, parameters.get("entity")),
            property(converted, parameters.get("entity"))));
    for (SourceValue constant : parameters.get("constant_properties").list()) {
      matches.add(
          new Conversion.Match(
              property(base, constant.get("base_property")),
              property(converted, constant.get("conversion_property"))));
    }
    return new Conversion(
        base,
        converted,
        matches,
        interval(parameters.get("window")),
        !parameters.get("calculation").text().equalsIgnoreCase("conversions"),
        both(own, filters.read(parameters.get("base_metric").get("filter"))));
  }

  private Aggregate base(SourceValue metric, SourceValue measure) {
    if (!metric.isPresent()) {
      return measure(measure, List.of());
    }
    if (named(metric.get("name")) instanceof Aggregate simple) {
      return simple;
    }
    throw metric.mistake("This must name a simple metric that can be used.");
  }

  private static RowValue property(Aggregate of, SourceValue name) {
    Dataset dataset = of.dataset();
    String element = DimensionName.parse(name.word(), List.of()).name();
    return dataset
        .entity(element)
        .map(entity -> entity.expressions().get(0))
        .or(
            () ->
                Optional.ofNullable(dataset.dimensions().get(element))
                    .map(Dataset.Dimension::expression))
        .map(RowValue::own)
        .orElseThrow(
            () -> name.mistake(dataset.name() + " has no entity or dimension " + element + "."));
  }

  private static DimensionName local(Dataset dataset, SourceValue time) {
    Dataset.Dimension dimension = dataset.dimensions().get(time.word());
    if (dimension == null || dimension.grain().isEmpty()) {
      throw time.mistake(dataset.name() + " has no time dimension " + time.word() + ".");
    }
    if (dataset.ownNames().isEmpty()) {
      throw time.mistake(dataset.name() + " has no primary entity.");
    }
    return DimensionName.of(dataset.ownNames().subList(0, 1), dimension.name());
  }

  private static Optional<Interval> interval(SourceValue window) {
    return window
        .optional()
        .map(
            it -> {
              String unit = it.get("granularity").word();
              if (!it.get("count").required().matches("\\d{1,6}")) {
                throw it.get("count").mistake("A whole number is expected here.");
              }
              return new Interval(
                  Integer.parseInt(it.get("count").text()),
                  Granularity.named(unit.replaceAll("s$", ""))
                      .map(Granularity::toString)
                      .orElse(unit));
            });
  }

  private static Owned find(Map<String, Owned> all, SourceValue name) {
    return Optional.ofNullable(all.get(name.word()))
        .orElseThrow(() -> name.mistake(name.word() + " is not defined."));
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }
}
