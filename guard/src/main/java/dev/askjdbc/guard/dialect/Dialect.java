package dev.askjdbc.guard.dialect;

import dev.askjdbc.guard.schema.Schema;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An engine's SQL. Each constant is described wholly by the resource file of its name. Code outside
 * an engine's own files asks a dialect what it {@link #has}, never which one it is.
 */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes once the file is read.
public enum Dialect {
  POSTGRESQL,
  DUCKDB,
  H2,
  SQLITE,
  MARIADB,
  TRINO,
  MYSQL,
  SQLSERVER,
  ORACLE,
  SNOWFLAKE,
  BIGQUERY,
  CLICKHOUSE,
  SPARK,
  REDSHIFT,
  /** Any other engine: only what all engines read alike. */
  STANDARD;

  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  /**
   * Other engines go by these names, and only the version tells them apart. No other driver is
   * asked for it: Trino's would run a query, and may abort the caller's transaction by doing so.
   */
  private static final Set<String> BORROWED_NAMES = Set.of("mysql", "postgresql");

  private final DialectFile file = new DialectFile(name().toLowerCase(Locale.ROOT));
  private final Vocabulary vocabulary = new Vocabulary(file);
  private final SqlTemplates sql = new SqlTemplates(file);
  private final Set<Feature> features =
      file.words("features").stream()
          .map(word -> Feature.valueOf(word.toUpperCase(Locale.ROOT)))
          .collect(Collectors.toUnmodifiableSet());

  /** The dialect of a connection's database. A later one wins, as it may pose as an older one. */
  public static Dialect of(DatabaseMetaData database) throws SQLException {
    String name = database.getDatabaseProductName().strip().toLowerCase(Locale.ROOT);
    String version = BORROWED_NAMES.contains(name) ? database.getDatabaseProductVersion() : "";
    String product = (name + " " + version).toLowerCase(Locale.ROOT);
    return Stream.of(values())
        .filter(
            dialect -> Pattern.compile(dialect.file.value("product")).matcher(product).lookingAt())
        .reduce((earlier, later) -> later)
        .orElse(STANDARD);
  }

  /** The name that people and models know it by. */
  public String title() {
    return file.value("title");
  }

  /** What a model most often gets wrong here, in a few sentences for its prompt. */
  public String advice() {
    return file.value("advice");
  }

  /** Whether the engine was run for real, emulated or only read about, in a sentence. */
  public String tested() {
    return file.value("tested");
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  /** Its pure functions and its reserved words. */
  public Vocabulary vocabulary() {
    return vocabulary;
  }

  /** How it says what other dialects say with a function of their own. */
  public Equivalents equivalents() {
    return new Equivalents(file, vocabulary, sql);
  }

  /** How it writes limits, casts and dates. */
  public SqlTemplates sql() {
    return sql;
  }

  /** Whether the letter belongs to a string that follows it directly, as in {@code X'FF'}. */
  public boolean isStringPrefix(char letter) {
    return file.value("string.prefixes").indexOf(letter) >= 0;
  }

  /** The schema that may qualify a built-in function. */
  public Optional<String> systemSchema() {
    return Optional.of(file.value("system.schema")).filter(schema -> !schema.isEmpty());
  }

  /**
   * Whether the engine may find a table of its own by this name before it tries the search path.
   */
  public boolean maybeSystemTable(String stored) {
    String prefix = file.value("system.prefix");
    return !prefix.isEmpty() && stored.startsWith(prefix);
  }

  /** A stored name as SQL must spell it: quoted only if it has to be. */
  public String quote(String name) {
    if (PLAIN_NAME.matcher(name).matches()
        && matches(name, false, name)
        && !vocabulary().isReserved(name)) {
      return name;
    }
    String open = file.value("quote");
    String close = open.equals("[") ? "]" : open;
    String escaped = has(Feature.ESCAPES_IN_NAMES) ? name.replace("\\", "\\\\") : name;
    return open + escaped.replace(close, close + close) + close;
  }

  /** The shortest spelling that names this table and no other. */
  public String name(TableName table, Schema schema) {
    boolean bare =
        table.schema().isEmpty()
            || find(schema, table.name(), true)
                .filter(found -> found.name().equals(table))
                .isPresent();
    return bare ? quote(table.name()) : qualifier(table.schema()) + "." + quote(table.name());
  }

  private String qualifier(String schema) {
    int dot = has(Feature.CATALOG_IN_SCHEMA) ? schema.indexOf('.') : -1;
    return dot < 0
        ? quote(schema)
        : quote(schema.substring(0, dot)) + "." + quote(schema.substring(dot + 1));
  }

  /** Text as a string literal. */
  public String literal(String text) {
    String escaped = has(Feature.BACKSLASH_ESCAPES) ? text.replace("\\", "\\\\") : text;
    escaped =
        has(Feature.QUOTES_NEVER_DOUBLED)
            ? escaped.replace("'", "\\'").replace("\n", "\\n").replace("\r", "\\r")
            : escaped.replace("'", "''");
    if (has(Feature.VARIABLE_SUBSTITUTION)) {
      escaped = escaped.replace("${", "$\\{");
    }
    return (needsNationalPrefix(text) ? "N'" : "'") + escaped + "'";
  }

  /** Whether a plain literal of this text could lose characters, which {@code N'text'} keeps. */
  public boolean needsNationalPrefix(String text) {
    return has(Feature.NATIONAL_STRINGS) && text.chars().anyMatch(c -> c >= 128);
  }

  /** Whether a name as written, less its quotes, means the stored name. */
  public boolean matches(String written, boolean quoted, String stored) {
    return matchesBy(file.value("match"), written, quoted, stored);
  }

  /**
   * Like {@link #matches}, for a table or schema, whose case may count where a column's does not.
   */
  public boolean matchesTable(String written, boolean quoted, String stored) {
    String rule = file.value("match.table");
    return matchesBy(rule.isEmpty() ? file.value("match") : rule, written, quoted, stored);
  }

  private boolean matchesBy(String rule, String written, boolean quoted, String stored) {
    return switch (rule) {
      case "exact" -> fold(written, quoted).equals(stored);
      case "ascii" ->
          written.equalsIgnoreCase(stored) && lowerAscii(written).equals(lowerAscii(stored));
      case "any_case" -> written.equalsIgnoreCase(stored);
      case "exact_if_quoted" -> quoted ? written.equals(stored) : written.equalsIgnoreCase(stored);
      default -> throw new IllegalStateException("Unknown rule for matching names: " + rule);
    };
  }

  public boolean foldsToUpperCase() {
    return file.value("fold").equals("upper");
  }

  /** The name that the engine stores for a name as written. */
  public String fold(String written, boolean quoted) {
    return shortened(
        switch (quoted ? "none" : file.value("fold")) {
          case "lower" -> lowerAscii(written);
          case "upper" -> written.toUpperCase(Locale.ROOT);
          default -> written;
        });
  }

  /** Some engines cut a long name short without an error, so that two names can become one. */
  private String shortened(String name) {
    String limit = file.value("name.bytes");
    int bytes = limit.isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(limit);
    if (name.length() <= bytes / 3) {
      return name;
    }
    CharBuffer letters = CharBuffer.wrap(name);
    boolean cut =
        StandardCharsets.UTF_8
            .newEncoder()
            .encode(letters, ByteBuffer.allocate(bytes), true)
            .isOverflow();
    return cut ? name.substring(0, letters.position()) : name;
  }

  /** The table that an unqualified name means: the first along the search path. */
  public Optional<Table> find(Schema schema, String written, boolean quoted) {
    List<Table> named =
        schema.tablesCalled(written).stream()
            .filter(table -> matchesTable(written, quoted, table.name().name()))
            .toList();
    return Stream.concat(schema.searchPath().stream(), Stream.of(""))
        .flatMap(step -> named.stream().filter(table -> table.name().schema().equals(step)))
        .findFirst();
  }

  private static String lowerAscii(String text) {
    char[] letters = text.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] < 128) {
        letters[i] = Character.toLowerCase(letters[i]);
      }
    }
    return new String(letters);
  }
}
