package dev.askjdbc.agent.database.catalog;

import static java.util.stream.Collectors.joining;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.settings.DatabaseSettings;
import dev.askjdbc.agent.call.settings.DatabaseSettings.Share;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The cell values that the model may see during one call. The first question about a table reads a
 * sample of all its text columns in one short query. A sample outlives the call only if any other
 * session of the same user would have read the same rows.
 */
public final class ExampleValues {
  private static final int EXAMPLES = 5;
  private static final int MOST_ROWS = 10_000;
  private static final int MOST_CELLS = 50_000;
  private static final Duration PER_TABLE = Duration.ofSeconds(2);
  private static final Duration PER_VIEW = Duration.ofSeconds(1);
  private static final Duration PER_CALL = Duration.ofSeconds(5);

  /** Where samples come from. */
  public interface Source {
    /** Runs a query behind both walls; empty if it is refused, fails or outruns the deadline. */
    Optional<Rows> read(String sql, long limit, Deadline deadline);

    /** Whether the last read may have seen rows that are not committed. */
    boolean sawUncommitted();
  }

  private final Catalog catalog;
  private final Source source;
  private final Call call;
  private final Map<TableName, TableSample> samples = new HashMap<>();

  /** A prompt asks of each name many times, and matching it is slow. */
  private final Map<String, Boolean> sensitiveNames = new HashMap<>();

  private Duration spent = Duration.ZERO;

  public ExampleValues(Catalog catalog, Source source, Call call) {
    this.catalog = catalog;
    this.source = source;
    this.call = call;
  }

  /**
   * Whether settings, masks, its name and the look of its texts let a column's values be shared.
   */
  public boolean mayShare(Table table, Column column) {
    return isAllowed(column) && !texts(table, column).sensitive();
  }

  /** A few short values of a text column, commonest first; empty if none may be shared. */
  public List<String> examples(Table table, Column column) {
    return distinct(table, column).stream().limit(EXAMPLES).toList();
  }

  /** All short values of a text column in the sample, commonest first. */
  public List<String> distinct(Table table, Column column) {
    return texts(table, column).values();
  }

  /** Whether {@link #distinct} held every value of the column when it was read, minutes ago. */
  public boolean isComplete(Table table, Column column) {
    return texts(table, column).complete();
  }

  /** Where the samples come from, for others who read under the same rules. */
  public Source source() {
    return source;
  }

  private boolean isAllowed(Column column) {
    return call.get(DatabaseSettings.SHARE) != Share.SCHEMA
        && !column.masked()
        && !sensitiveNames.computeIfAbsent(column.name(), Sensitive::isName);
  }

  private boolean isSampled(Column column) {
    return column.kind() == Column.Kind.TEXT && column.labels().isEmpty() && isAllowed(column);
  }

  private TableSample.Texts texts(Table table, Column column) {
    if (!column.labels().isEmpty() && isAllowed(column)) {
      return new TableSample.Texts(column.labels(), true, false);
    }
    return isSampled(column)
        ? samples.computeIfAbsent(table.name(), name -> sample(table)).texts(column)
        : TableSample.NONE.texts(column);
  }

  private TableSample sample(Table table) {
    TableSample known = catalog.samples().getIfPresent(table.name());
    if (known != null || spent.compareTo(PER_CALL) >= 0) {
      return known != null ? known : TableSample.NONE;
    }
    List<Column> columns = table.columns().stream().filter(this::isSampled).toList();
    long start = System.nanoTime();
    Optional<Rows> read =
        source.read(
            query(table, columns),
            Math.min(MOST_ROWS, MOST_CELLS / columns.size()),
            call.deadline().within(table.view() ? PER_VIEW : PER_TABLE));
    spent = spent.plusNanos(System.nanoTime() - start);
    // A failure is remembered too, so that a slow view delays one question rather than each.
    TableSample sample = TableSample.NONE;
    if (read.isPresent()) {
      try (Rows rows = read.get()) {
        sample = TableSample.of(columns, rows);
      }
    }
    if (read.isEmpty() || !(table.rowSecurity() || source.sawUncommitted())) {
      catalog.samples().put(table.name(), sample);
    }
    return sample;
  }

  /** One character too many tells a long text from a short one without fetching it. */
  private String query(Table table, List<Column> columns) {
    Dialect dialect = catalog.dialect();
    return columns.stream()
        .map(
            column ->
                dialect.sql().prefix(dialect.quote(column.name()), TableSample.LONGEST_VALUE + 1))
        .collect(joining(", ", "SELECT ", " FROM " + dialect.name(table.name(), catalog.schema())));
  }
}
