package dev.askjdbc.e2e;

import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.testing.Sqlglot;
import dev.askjdbc.testing.TestDatabase;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Poses as an engine that does not run here. sqlglot reads each statement in that engine's dialect,
 * and DuckDB runs the translation. So this shows that our SQL passes the dialect's guard, parses
 * and means what it should; it cannot show that the engine accepts it. Queries of the engine's own
 * catalog are only parsed, and are answered from DuckDB's.
 */
final class TranslatingDriver extends org.duckdb.DuckDBDriver implements AutoCloseable {
  static final String PREFIX = "jdbc:translated:";

  private static final Map<Dialect, String> PRODUCTS =
      Map.of(
          Dialect.SQLSERVER,
          "Microsoft SQL Server",
          Dialect.ORACLE,
          "Oracle",
          Dialect.BIGQUERY,
          "Google BigQuery",
          Dialect.REDSHIFT,
          "Redshift");
  private static final List<Map.Entry<String, String>> ABOUT_THE_ENGINE =
      List.of(
          Map.entry("TRANCOUNT|dbms_transaction|TRANSACTION READ ONLY", "SELECT NULL"),
          Map.entry(
              "modify_date|last_ddl_time",
              "SELECT max(sql) FROM duckdb_views() WHERE NOT internal"),
          Map.entry(
              "OBJECT_DEFINITION|all_views",
              "SELECT 'main', upper(table_name), 0, '', '', 1 FROM duckdb_tables() UNION ALL SELECT 'main', upper(view_name), 1, '', upper(replace(sql, '\"', '')), 1 FROM duckdb_views() WHERE NOT internal"),
          Map.entry(
              "sys.columns|all_tab_columns",
              "SELECT 'main', upper(table_name), upper(column_name), data_type, is_nullable, '', 1, '' FROM duckdb_columns() WHERE NOT internal ORDER BY column_index"),
          Map.entry(
              "sys.indexes|all_constraints|all_objects|pg_proc|pg_constraint",
              "SELECT 1 WHERE false"),
          Map.entry("SESSION_USER", "SELECT 'ana', ''"),
          Map.entry("__TABLES__", "SELECT 100000 WHERE ? <> ''"),
          Map.entry("reltuples", "SELECT 100000 WHERE ? <> ?"));

  private final Dialect dialect;
  private final TestDatabase database;
  private final Sqlglot sqlglot = new Sqlglot();

  TranslatingDriver(Dialect dialect, TestDatabase database) throws IOException, SQLException {
    this.dialect = dialect;
    this.database = database;
    DriverManager.registerDriver(this);
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(PREFIX + dialect);
  }

  @Override
  public @Nullable Connection connect(String url, Properties properties) throws SQLException {
    return acceptsURL(url) ? posing(Connection.class, database.connect()) : null;
  }

  private <T> T posing(Class<T> type, Object real) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("getDatabaseProductName")) {
            return PRODUCTS.get(dialect);
          }
          if (method.getName().equals("setReadOnly")) {
            return null;
          }
          if (method.getName().matches("prepareStatement|execute(Query)?") && arguments != null) {
            arguments[0] = translated((String) arguments[0]);
          }
          try {
            Object result = method.invoke(real, arguments);
            Class<?> returned = method.getReturnType();
            return returned == Statement.class || returned == DatabaseMetaData.class
                ? posing(returned, result)
                : result;
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          }
        };
    return type.cast(
        Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {type}, handler));
  }

  private String translated(String sql) throws IOException {
    Optional<String> answer =
        ABOUT_THE_ENGINE.stream()
            .filter(entry -> Pattern.compile(entry.getKey()).matcher(sql).find())
            .map(Map.Entry::getValue)
            .findFirst();
    String translation =
        sqlglot
            .translate(sql, dialect, answer.isPresent() ? dialect : Dialect.DUCKDB, Map.of())
            .orElseThrow(() -> new AssertionError("sqlglot cannot read " + sql));
    // sqlglot leaves these as they are, and DuckDB lacks them.
    return answer.orElse(
        translation
            .replace("(MAX)", "")
            .replace(" VAR(", " VAR_SAMP(")
            .replace(" FROM dual", "")
            .replace("DATE_TRUNC('DD'", "DATE_TRUNC('DAY'"));
  }

  @Override
  public void close() throws SQLException {
    DriverManager.deregisterDriver(this);
    sqlglot.close();
  }
}
