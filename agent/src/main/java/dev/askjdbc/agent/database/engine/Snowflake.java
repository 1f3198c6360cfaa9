package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.database.catalog.Listing;
import dev.askjdbc.guard.dialect.Dialect;
import java.sql.PreparedStatement;
import java.sql.SQLException;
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

  /**
   * The driver takes nothing from {@code java.time}. A time goes as ISO text, since a {@code
   * Timestamp} would be moved from the JVM's zone to the session's.
   */
  @Override
  public void bind(PreparedStatement statement, int index, Parameter value) throws SQLException {
    if (value.value() instanceof LocalDate day) {
      statement.setObject(index, java.sql.Date.valueOf(day));
    } else if (value.value() instanceof Temporal time) {
      statement.setObject(index, time.toString());
    } else {
      value.bind(statement, index);
    }
  }

  private static List<TextRow> inOrder(List<TextRow> rows, int position) {
    return rows.stream()
        .sorted(Comparator.comparing(row -> Integer.parseInt(row.text(position))))
        .toList();
  }
}
