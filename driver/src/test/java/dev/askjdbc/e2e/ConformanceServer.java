package dev.askjdbc.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.testing.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A throw-away database on any engine, loaded with the shop and its sales. */
final class ConformanceServer implements AutoCloseable {
  static final String VARIABLE = "ASKJDBC_TEST_ENGINES";

  private static final List<String> TABLES =
      List.of("sales", "stores", "order_items", "orders", "products", "customers");
  private static final String KEYS =
      ",\\s+(PRIMARY|FOREIGN) KEY \\([^)]*\\)( REFERENCES \\w+ \\(\\w+\\))?| PRIMARY KEY";

  private static final String DAY = "'\\d{4}-\\d\\d-\\d\\d'";

  final String url;
  final Dialect dialect;
  private final @Nullable TestDatabase local;
  private final @Nullable TranslatingDriver translator;

  /** Opens what {@link #names} gives. */
  ConformanceServer(String name) throws SQLException, IOException {
    boolean translates = name.startsWith(TranslatingDriver.PREFIX);
    local =
        translates
            ? TestDatabase.create(TestDatabase.Kind.DUCKDB)
            : name.startsWith("jdbc:")
                ? null
                : TestDatabase.create(TestDatabase.Kind.valueOf(name));
    translator =
        translates
            ? new TranslatingDriver(
                Dialect.valueOf(name.substring(TranslatingDriver.PREFIX.length())), local)
            : null;
    url = name.startsWith("jdbc:") ? name : local.url();
    try (Connection connection = DriverManager.getConnection(url)) {
      dialect = Dialect.of(connection.getMetaData());
    }
    load(TABLES.stream().map(table -> "DROP TABLE IF EXISTS " + table).toList());
    load(statements());
  }

  /**
   * What {@code .ci/engines start} printed: URLs, or "local" for the engines of the other tests.
   */
  static Stream<String> names() {
    return Stream.of(System.getenv(VARIABLE).strip().split("\\s+", -1))
        .flatMap(
            name ->
                name.equals("local")
                    ? Stream.of(TestDatabase.Kind.values()).map(Enum::name)
                    : Stream.of(name));
  }

  /**
   * Loads {@link DbtShop} into the usual schema, with a prefix on each table's name, and gives a
   * manifest that names those tables.
   */
  String loadDbtShop() throws SQLException, IOException {
    String script =
        Files.readString(DbtShop.TARGET.resolve("data.sql"))
            .replace("CREATE SCHEMA shop;", "")
            .replaceAll("CREATE TABLE (shop\\.\\w+)", "DROP TABLE IF EXISTS $1;\n$0")
            .replace("shop.", "dbt_")
            .replace("VARCHAR", "VARCHAR(20)")
            .replace("TIMESTAMP", "TIMESTAMP NULL")
            .replaceAll("'(\\d+|True|False)'", "$1");
    load(List.of(script.strip().split(";(\n|$)")));
    return Files.readString(DbtShop.TARGET.resolve("semantic_manifest.json"))
        .replaceAll("(\"node_relation\": ?\\{\"alias\": ?\")", "$1dbt_")
        .replaceAll("(\"(schema_name|database)\": ?)\"\\w+\"", "$1null");
  }

  /**
   * Makes or remakes a view. Its table is named in full where masks could not otherwise find it.
   */
  void defineView(String name, String query, String table) throws SQLException {
    String schema =
        switch (dialect) {
          case TRINO -> "memory.default.";
          case SPARK -> "default.";
          default -> "";
        };
    load(
        List.of(
            "DROP VIEW IF EXISTS " + name,
            "CREATE VIEW " + name + " AS " + query.formatted(schema + table)));
  }

  /** Trino compares no date with text. */
  String withTypedDates(String sql) {
    return dialect == Dialect.TRINO ? sql.replaceAll(DAY, "DATE $0") : sql;
  }

  boolean isTranslated() {
    return translator != null;
  }

  /**
   * Trino has them, but its memory connector writes in none, so {@link TrinoTest} covers that. The
   * emulator of Snowflake lacks {@code CURRENT_TRANSACTION}, and ends one at the first error.
   */
  boolean hasTransactions() {
    return !isTranslated()
        && !Set.of(Dialect.SNOWFLAKE, Dialect.CLICKHOUSE, Dialect.SPARK, Dialect.TRINO)
            .contains(dialect);
  }

  boolean hasPercentiles() {
    return !isTranslated()
        && !Set.of(Dialect.SQLITE, Dialect.MARIADB, Dialect.MYSQL, Dialect.TRINO).contains(dialect);
  }

  private static List<String> statements() throws IOException {
    try (InputStream in = TestDatabase.class.getResourceAsStream(TestDatabase.GUARD_SCHEMA)) {
      String script = new String(in.readAllBytes(), UTF_8).replaceAll("(?m)^--.*\n", "");
      return Stream.concat(
              Stream.of(script.strip().split(";(\n|$)")),
              Sales.statements("TIMESTAMP NULL").stream())
          .map(String::strip)
          .toList();
    }
  }

  void load(List<String> statements) throws SQLException {
    try (Connection loader = DriverManager.getConnection(local == null ? url : local.url())) {
      for (String sql : statements) {
        Shop.execute(loader, translated(sql));
      }
    }
  }

  private String translated(String sql) {
    String keyless = sql.replaceAll(KEYS, "");
    String typed =
        keyless
            .replace("TIMESTAMP NULL", "TIMESTAMP")
            .replaceAll(DAY, "DATE $0")
            .replaceAll("'\\d{4}-\\d\\d-\\d\\d [\\d:]+'", "TIMESTAMP $0");
    return switch (dialect) {
      case CLICKHOUSE ->
          sql.startsWith("CREATE TABLE")
              ? keyless
                  + " ENGINE = MergeTree ORDER BY tuple() SETTINGS data_type_default_nullable = 1"
              : sql;
      case SPARK -> typed.replaceAll("(?<=\\w)''(?=\\w)", "\\\\'");
      case TRINO -> typed.replace(" NOT NULL", "");
      default -> sql;
    };
  }

  @Override
  public void close() throws SQLException {
    if (translator != null) {
      translator.close();
    }
    if (local != null) {
      local.close();
    }
  }
}
