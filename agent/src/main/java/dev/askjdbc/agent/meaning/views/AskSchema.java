package dev.askjdbc.agent.meaning.views;

import com.github.benmanes.caffeine.cache.Cache;
import dev.askjdbc.agent.call.AskRuntime;
import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.settings.ContextSettings;
import dev.askjdbc.agent.call.text.Digest;
import dev.askjdbc.agent.database.catalog.Catalog;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.language.periods.UserCalendar;
import dev.askjdbc.agent.meaning.compiler.MetricCompiler;
import dev.askjdbc.agent.meaning.knowledge.Knowledge;
import dev.askjdbc.agent.plan.Objection;
import dev.askjdbc.agent.plan.RealClock;
import dev.askjdbc.agent.plan.Verdicts;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.Rule;
import dev.askjdbc.guard.Verdict;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The schema {@code ask} as one call sees it: saved views, and {@code ask.metrics}.
 *
 * <p>No database knows this schema, so SQL that reads it is expanded first. A saved view is the
 * same subquery wherever it stands, and is put in by its tokens. What {@code ask.metrics} becomes
 * depends on the SELECT that reads it, so {@link Verdicts} compiles it afterwards, on the way to
 * the guard.
 */
public final class AskSchema {
  private static final String METRICS = "metrics";
  private static final int MOST_CHARACTERS = 4_000_000;

  /** Where {@code ask} is a real database, its tables are in no catalog of ours. */
  private static final AskRuntime.Part<Cache<Catalog, Set<String>>> IN_DATABASE_ASK =
      AskRuntime.part(
          runtime ->
              AskRuntime.newCache().weakKeys().expireAfterWrite(Duration.ofSeconds(1)).build());

  /** By the physical connection's id and a digest of the SQL. */
  private static final AskRuntime.Part<Cache<String, Boolean>> READ_VIEWS =
      AskRuntime.cache(10_000, Duration.ofDays(1));

  private final Database database;
  private final Call call;

  public AskSchema(Database database, Call call) {
    this.database = database;
    this.call = call;
  }

  /** False if the schema is surely empty. It costs the database nothing. */
  public static boolean mayHaveViews(Call call) {
    return ContextSettings.mayHaveMetrics(call.settings()) || SavedViews.mayExist(call);
  }

  /** Whether SQL reads any view of this schema, and so cannot go to the database as it is. */
  public boolean isReadBy(String sql) throws SQLException {
    return call.shared(READ_VIEWS).getIfPresent(reading(sql)) != null
        || !savedViewsIn(sql).isEmpty()
        || metricsAreReadBy(sql);
  }

  /**
   * Notes that SQL has read a saved view on this connection, so that {@link #isReadBy} need not ask
   * the database who is connected. What its names mean is still decided anew by each run.
   */
  public void rememberReading(String sql) {
    call.shared(READ_VIEWS).put(reading(sql), true);
  }

  public void forgetReading(String sql) {
    call.shared(READ_VIEWS).invalidate(reading(sql));
  }

  public boolean metricsAreReadBy(String sql) throws SQLException {
    return ContextSettings.mayHaveMetrics(call.settings())
        && MetricCompiler.isNamedIn(sql, database.dialect())
        && Knowledge.of(database.catalog(call)).metrics().isReadBy(sql);
  }

  /** The guard's verdict on SQL, once it is expanded. */
  public Verdict check(String sql) throws SQLException {
    try {
      String expanded = expand(sql, ViewBody::sql);
      Verdict verdict = Verdicts.on(expanded, database.catalog(call));
      return verdict instanceof Approved query && !expanded.equals(sql)
          ? query.expandedFrom(sql)
          : verdict;
    } catch (Objection objection) {
      return objection.refusal().orElseThrow(() -> objection);
    }
  }

  /** The caller's own SQL with each saved view in its place. Only the views pass the guard. */
  public String withSavedViews(String sql) throws SQLException {
    return expand(
        sql,
        body -> {
          // Whoever reads a view sees no status that could warn them.
          RealClock.in(body.query(), call)
              .ifPresent(
                  clock -> {
                    throw Failure.NO_WORKING_SQL.because(
                        "A saved view cannot be read as of another day. %s Leave ask.today unset, or save a query that uses :today."
                            .formatted(clock.message()));
                  });
          return body.jdbcSql();
        });
  }

  /** The saved views that SQL reads, by the place of each mention. */
  public Map<ViewReference, SavedView> savedViewsIn(String sql) throws SQLException {
    List<ViewReference> references = ViewReference.in(sql, database.dialect());
    Map<ViewReference, SavedView> views = new LinkedHashMap<>();
    if (references.stream().anyMatch(ViewReference::isTable) && SavedViews.mayExist(call)) {
      SavedViews saved = new SavedViews(database, call);
      for (ViewReference reference : references) {
        Optional<SavedView> view = saved.find(reference.name().value());
        if (view.isPresent() && isOurs(reference)) {
          views.put(reference, view.get());
        }
      }
    }
    return views;
  }

  /** The saved views that this reader may know of. One that is broken is still among them. */
  public List<SavedView> savedViews() throws SQLException {
    SavedViews saved = new SavedViews(database, call);
    List<SavedView> visible = new ArrayList<>();
    for (SavedView view : saved.all()) {
      if (isVisible(view, saved)) {
        visible.add(view);
      }
    }
    return visible;
  }

  /** What a tool may offer as tables. */
  public List<ListedView> listing() throws SQLException {
    List<ListedView> listed = new ArrayList<>();
    for (SavedView view : savedViews()) {
      if (!hasRealTable(view.name())) {
        listed.add(new ListedView(view.name(), view.question(), view.columns()));
      }
    }
    if (metricsAreReadBy("SELECT 1 FROM ask.metrics")) {
      MetricsView.of(Knowledge.of(database.catalog(call)).metrics()).ifPresent(listed::add);
    }
    return listed;
  }

  /** Throws an {@link Objection} if the view cannot be read. */
  public ViewBody body(SavedView view) throws SQLException {
    try {
      return ViewBody.of(view, UserCalendar.of(call), database.catalog(call));
    } catch (Objection objection) {
      // The catalog may be a moment old.
      database.schemaMayHaveChanged();
      return ViewBody.of(view, UserCalendar.of(call), database.catalog(call));
    }
  }

  /** Whether no saved view can have this name. */
  public boolean isTaken(String name) throws SQLException {
    return name.equalsIgnoreCase(METRICS) || hasRealTable(name);
  }

  private String reading(String sql) {
    return Digest.of(database.connectionId(), sql);
  }

  private String expand(String sql, Function<ViewBody, String> spelling) throws SQLException {
    Map<ViewReference, SavedView> views = savedViewsIn(sql);
    Set<String> ctes = views.isEmpty() ? Set.of() : ViewReference.ctesIn(sql, database.dialect());
    StringBuilder expanded = new StringBuilder();
    int copied = 0;
    for (Map.Entry<ViewReference, SavedView> mention : views.entrySet()) {
      ViewReference reference = mention.getKey();
      expanded.append(sql, copied, reference.start());
      if (reference.isTable()) {
        ViewBody body = body(mention.getValue());
        body.requireUnhiddenBy(ctes);
        expanded.append('(').append(spelling.apply(body)).append(") ");
      }
      if (expanded.length() > MOST_CHARACTERS) {
        throw Failure.LIMIT.because(
            "With its views in place, a query may have at most %d characters."
                .formatted(MOST_CHARACTERS));
      }
      // The view's own name stays, as its alias or as the qualifier.
      copied =
          reference.role() == ViewReference.Role.ALIASED_TABLE
              ? reference.name().end()
              : reference.name().start();
    }
    return expanded.append(sql, copied, sql.length()).toString();
  }

  private boolean isOurs(ViewReference reference) throws SQLException {
    return (reference.catalog().isEmpty() || database.isCalled(reference.catalog(), call))
        && !hasRealTable(reference.name().value());
  }

  private boolean hasRealTable(String name) throws SQLException {
    Catalog catalog = database.catalog(call);
    Set<String> elsewhere = call.shared(IN_DATABASE_ASK).getIfPresent(catalog);
    if (elsewhere == null) {
      elsewhere = database.tablesInCatalog(ListedView.SCHEMA, call);
      call.shared(IN_DATABASE_ASK).put(catalog, elsewhere);
    }
    return elsewhere.contains(SavedView.key(name))
        || catalog.withholds(ListedView.SCHEMA + "." + name)
        || catalog.schema().tablesCalled(name).stream()
            .anyMatch(table -> table.name().schema().equalsIgnoreCase(ListedView.SCHEMA));
  }

  /** A view's question and query may quote what its reader is not allowed to see. */
  private boolean isVisible(SavedView view, SavedViews saved) throws SQLException {
    Catalog catalog = database.catalog(call);
    try {
      ViewBody.of(view, UserCalendar.of(call), catalog);
      return true;
    } catch (Objection objection) {
      // Some engines list no table that the user may not read, so to them it looks dropped.
      return objection.refusal().filter(refused -> refused.rule() == Rule.VIEW).isPresent()
          && (saved.mayChange(view)
              || view.basis().reads().stream()
                  .allMatch(read -> catalog.schema().table(read.table()).isPresent()));
    }
  }
}
