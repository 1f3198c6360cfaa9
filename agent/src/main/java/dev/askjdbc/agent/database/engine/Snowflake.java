package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.guard.dialect.Dialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import java.util.Comparator;
import java.util.List;

/** Snowflake, whose keys are listed by commands rather than by views. */
final class Snowflake extends DescribedEngine {
  Snowflake() {
    super(Dialect.SNOWFLAKE);
  }

  @Override
  public Listing list(ReadOnlyScope scope) throws SQLException {
    Listing listing = super.list(scope);
    for (TextRow row : inOrder(scope.rows("SHOW PRIMARY KEYS"), 6)) {
      listing.key(row.table(3), Listing.Key.PRIMARY, "", row.text(5), row.table(3), "");
    }
    List<TextRow> withinDatabase =
        scope.rows("SHOW IMPORTED KEYS").stream()
            .filter(row -> row.text(2).equals(row.text(6)))
            .toList();
    for (TextRow row : inOrder(withinDatabase, 10)) {
      listing.key(
          row.table(7), Listing.Key.FOREIGN, row.text(13), row.text(9), row.table(3), row.text(5));
    }
    return listing;
  }

  @Override
  public PreparedStatement prepare(Connection connection, String sql, List<Parameter> values)
      throws SQLException {
    return super.prepare(connection, sql, values.stream().map(Snowflake::bindable).toList());
  }

  /**
   * The driver takes nothing from {@code java.time}. A time goes as ISO text, since a {@code
   * Timestamp} would be moved from the JVM's zone to the session's.
   */
  private static Parameter bindable(Parameter parameter) {
    if (parameter.value() instanceof LocalDate day) {
      return new Parameter(java.sql.Date.valueOf(day), Types.DATE);
    }
    return parameter.value() instanceof Temporal time
        ? new Parameter(time.toString(), Types.VARCHAR)
        : parameter;
  }

  private static List<TextRow> inOrder(List<TextRow> rows, int position) {
    return rows.stream()
        .sorted(Comparator.comparing(row -> Integer.parseInt(row.text(position))))
        .toList();
  }
}
