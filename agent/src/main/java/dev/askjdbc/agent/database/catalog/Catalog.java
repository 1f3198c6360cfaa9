package dev.askjdbc.agent.database.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import dev.askjdbc.agent.call.AskRuntime;
import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Owner;
import dev.askjdbc.agent.call.settings.DatabaseSettings;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.guard.Guard;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.schema.Schema;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.schema.TableName;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one user may see of one database at one time. Shared between connections and threads. */
public final class Catalog {
  private static final int MOST_TENANTS = 200;
  private static final int MOST_REMEMBERED = 2000;
  private static final long SAMPLE_BYTES = 32 << 20;
  private static final Duration SAMPLE_LIFE = Duration.ofMinutes(10);

  private final Schema schema;
  private final Dialect dialect;
  private final Guard guard;
  private final Owner peers;
  private final RowRules rowRules;
  private final String fingerprint;
  private final Set<String> withheld;
  private final Map<Object, Object> derived = new ConcurrentHashMap<>();
  private final Set<String> withheldColumns = new HashSet<>();
  private final List<String> extraFunctions;
  private final Cache<TableName, TableSample> samples;

  /** The part of a listing that grants and settings leave visible. */
  public Catalog(
      Listing listing,
      List<String> searchPath,
      Dialect dialect,
      Settings settings,
      Owner peers,
      RowRules rowRules) {
    this.schema = Visibility.apply(listing, searchPath, dialect, settings);
    this.dialect = dialect;
    this.extraFunctions = settings.get(DatabaseSettings.FUNCTIONS);
    this.guard = new Guard(dialect, schema, extraFunctions);
    this.peers = peers;
    this.rowRules = rowRules;
    this.withheld =
        listing.tables().stream()
            .map(Table::name)
            .filter(name -> schema.table(name).isEmpty())
            .flatMap(name -> Stream.of(name.name(), name.toString()))
            .filter(name -> schema.tablesCalled(name).isEmpty())
            .map(NamePattern::plain)
            .collect(Collectors.toSet());
    listing.tables().stream()
        .filter(table -> schema.table(table.name()).isPresent())
        .flatMap(Catalog::columnNames)
        .forEach(withheldColumns::add);
    schema.tables().stream().flatMap(Catalog::columnNames).forEach(withheldColumns::remove);
    this.fingerprint = fingerprint(schema);
    this.samples = noSamples();
  }

  private Catalog(Catalog plain, Schema annotated) {
    this.schema = annotated;
    this.dialect = plain.dialect;
    this.extraFunctions = plain.extraFunctions;
    this.guard = new Guard(dialect, schema, extraFunctions);
    this.peers = plain.peers;
    this.rowRules = plain.rowRules;
    this.withheld = plain.withheld;
    this.withheldColumns.addAll(plain.withheldColumns);
    this.fingerprint = fingerprint(schema);
    this.samples = plain.samples;
  }

  private Catalog(Catalog common, Owner peers) {
    this.schema = common.schema;
    this.dialect = common.dialect;
    this.extraFunctions = common.extraFunctions;
    this.guard = common.guard;
    this.peers = peers;
    this.rowRules = common.rowRules;
    this.withheld = common.withheld;
    this.withheldColumns.addAll(common.withheldColumns);
    this.fingerprint = common.fingerprint;
    this.samples = noSamples();
  }

  /** The same tables for one tenant, with none of the values or findings that others have read. */
  public Catalog forTenant(String tenant) {
    Cache<String, Catalog> tenants =
        derived(
            Owner.class,
            same -> AskRuntime.newCache().softValues().maximumSize(MOST_TENANTS).build());
    return tenant.isEmpty()
        ? this
        : tenants.get(tenant, same -> new Catalog(this, peers.forTenant(tenant)));
  }

  /** This catalog with other comments or more keys. The change must keep names and masks. */
  public Catalog annotated(UnaryOperator<Table> change) {
    List<Table> tables = schema.tables().stream().map(change).toList();
    return new Catalog(this, new Schema(tables, schema.searchPath(), schema.functions()));
  }

  public Schema schema() {
    return schema;
  }

  public RowRules rowRules() {
    return rowRules;
  }

  public Guard guard() {
    return guard;
  }

  /** A digest of all that decides which rows this catalog's readers see. */
  public String identity() {
    return peers.key();
  }

  /** Whose data a call on this catalog reads and leaves behind. */
  public Owner owner(Call call) {
    return peers.forEndUser(call.endUser());
  }

  /** A digest of the visible schema, the same in every process. */
  public String fingerprint() {
    return fingerprint;
  }

  /** Whether a table, qualified or not, exists but is hidden by grants or {@code ask.tables}. */
  public boolean withholds(String tableName) {
    return withheld.contains(NamePattern.plain(tableName));
  }

  /** Whether a visible table has a column of this name, but grants hide every such column. */
  public boolean withholdsColumn(String columnName) {
    return withheldColumns.contains(NamePattern.plain(columnName));
  }

  /** Something worked out from this catalog, kept for as long as it is. Calls may nest. */
  @SuppressWarnings("unchecked") // A key belongs to one caller, which always makes the same type.
  public <T> T derived(Object key, Function<Catalog, T> make) {
    Object known = derived.get(key);
    if (known == null) {
      T made = make.apply(this);
      known = derived.computeIfAbsent(key, absent -> made);
    }
    return (T) known;
  }

  /**
   * Like {@link #derived}, for what depends on a query or a question too, so that only the most
   * used are kept. The key holds all that the result depends on but the catalog. Calls may nest.
   */
  @SuppressWarnings("unchecked") // Each type of key always gives the same type of result.
  public <T> T remembered(Record key, Supplier<T> make) {
    Cache<Record, Object> results =
        derived(
            Record.class,
            same -> AskRuntime.newCache().softValues().maximumSize(MOST_REMEMBERED).build());
    Object known = results.getIfPresent(key);
    if (known == null) {
      known = make.get();
      results.put(key, known);
    }
    return (T) known;
  }

  public Dialect dialect() {
    return dialect;
  }

  Cache<TableName, TableSample> samples() {
    return samples;
  }

  private static Cache<TableName, TableSample> noSamples() {
    return AskRuntime.newCache()
        .maximumWeight(SAMPLE_BYTES)
        .weigher((TableName table, TableSample sample) -> sample.bytes())
        .expireAfterWrite(SAMPLE_LIFE)
        .build();
  }

  private static Stream<String> columnNames(Table table) {
    return table.columns().stream().map(column -> NamePattern.plain(column.name()));
  }

  private static String fingerprint(Schema schema) {
    Fingerprint digest = new Fingerprint();
    schema.tables().forEach(table -> digest.add(table.toString()));
    return digest.hex();
  }
}
