package dev.askjdbc.guard;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.askjdbc.guard.dialect.Dialect;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What differs between engines once a query is approved, or in what a refusal says. */
class DialectsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
PostgreSQL           | 15.18                    | POSTGRESQL
PostgreSQL           | 8.0.2                    | REDSHIFT
Redshift             | 8.0.2                    | REDSHIFT
MySQL                | 8.4.2                    | MYSQL
MySQL                | 5.5.5-10.11.19-MariaDB-0 | MARIADB
Microsoft SQL Server |                          | SQLSERVER
Oracle               |                          | ORACLE
Google BigQuery      |                          | BIGQUERY
Spark SQL            |                          | SPARK
SparkSQL             |                          | SPARK
Trino                |                          | TRINO
Apache Derby         |                          | STANDARD
""")
  void knowsTheProductAndAsksForNoNeedlessVersion(
      String name, @Nullable String version, Dialect dialect) throws SQLException {
    InvocationHandler driver =
        (self, method, arguments) ->
            method.getName().equals("getDatabaseProductName")
                ? name
                : requireNonNull(version, "Asking for the version may run a query.");
    DatabaseMetaData database =
        (DatabaseMetaData)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DatabaseMetaData.class}, driver);

    assertThat(Dialect.of(database)).isEqualTo(dialect);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
"""
POSTGRESQL | YEAR(order_date)             | EXTRACT(YEAR FROM d)
POSTGRESQL | IFNULL(total, 0)             | coalesce
SQLITE     | YEAR(order_date)             | strftime('%Y', d)
MYSQL      | date_trunc('month', total)   | DATE_FORMAT(d, '%Y-%m-01')
SQLSERVER  | LENGTH(status)               | Write len.
ORACLE     | IFF(total > 1, 1, 0)         | CASE WHEN
BIGQUERY   | toStartOfMonth(order_date)   | DATE_TRUNC(
REDSHIFT   | NOW()                        | GETDATE()
REDSHIFT   | SUBSTR(status, 1, 2)         | substring
SNOWFLAKE  | GROUP_CONCAT(status)         | listagg
""")
  void saysAnotherDialectsFunctionInItsOwnWay(Dialect dialect, String call, String way) {
    Refused refused = (Refused) Shop.guard(dialect).check("SELECT " + call + " FROM orders");
    assertThat(refused.rule()).isEqualTo(Rule.UNKNOWN_FUNCTION);
    assertThat(refused.advice()).contains(way);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
"""
SQLSERVER  | SELECT DISTINCT id FROM orders       | SELECT DISTINCT TOP 3 id FROM orders
SQLSERVER  | SELECT TOP (9) id FROM orders        | SELECT TOP (3) id FROM orders
SQLSERVER  | SELECT id FROM orders ORDER BY id    | SELECT id FROM orders ORDER BY id OFFSET 0 ROWS FETCH NEXT 3 ROWS ONLY
SQLSERVER  | SELECT 1 UNION SELECT 'Łódź'         | SELECT 1 UNION SELECT N'Łódź'
SQLSERVER  | SELECT TOP 1 * FROM (SELECT (1) OFFSET 0 ROWS) t | SELECT TOP 1 * FROM (SELECT (1) AS [column at 31] ORDER BY (SELECT NULL) OFFSET 0 ROWS) t
ORACLE     | SELECT id FROM orders                | SELECT id FROM orders FETCH FIRST 3 ROWS ONLY
ORACLE     | SELECT id, id FROM orders            | SELECT id, id FROM orders
CLICKHOUSE | SELECT 1 AS n UNION ALL SELECT 2     | SELECT * FROM (SELECT 1 AS n UNION ALL SELECT 2) capped LIMIT 3
REDSHIFT   | WITH "Orders" AS (SELECT 1) SELECT id FROM orders | WITH "Orders (cte)" AS (SELECT 1) SELECT id FROM orders LIMIT 3
SPARK      | SELECT id FROM orders WHERE status = "it's" | SELECT id FROM orders WHERE status = 'it\\'s' LIMIT 3
""")
  void spellsAndCapsAQueryForItsEngine(Dialect dialect, String sql, String sent) {
    assertThat(((Approved) Shop.guard(dialect).check(sql)).limitedTo(3))
        .isEqualToNormalizingWhitespace(sent);
  }
}
