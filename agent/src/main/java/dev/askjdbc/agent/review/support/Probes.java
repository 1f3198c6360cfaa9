package dev.askjdbc.agent.review.support;

import static java.util.stream.Collectors.joining;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.settings.AnswerSettings;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.guard.dialect.SqlTemplates;
import dev.askjdbc.guard.shape.Query;
import dev.askjdbc.guard.shape.Query.Block;
import dev.askjdbc.guard.shape.Query.Clause;
import dev.askjdbc.guard.shape.Shape;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Small questions put to the data during one review. Each passes the guard and has its own time
 * limit; together they have a budget, after which they go unanswered. A count reads only the first
 * rows, and the rest if those show nothing.
 */
public final class Probes {
  private static final int MOST = 64;
  private static final Duration PATIENCE = Duration.ofSeconds(3);
  private static final int FIRST_ROWS = 100_000;

  /** A probe that fails sooner than this did not fit its query, which says nothing of the data. */
  private static final Duration SLOW_FAILURE = Duration.ofMillis(500);

  private static final Pattern RECURSIVE = Pattern.compile("(?i)\\bWITH\\s+RECURSIVE\\b");

  private final QueryUnderReview subject;
  private final Database database;
  private final Call call;
  private final Map<String, Optional<List<List<@Nullable Object>>>> answers = new HashMap<>();
  private Duration spent = Duration.ZERO;
  private final Set<String> misfits = new HashSet<>();
  private int unanswered;
  private @Nullable List<Database.Probe> foreseen;

  public Probes(QueryUnderReview subject, Database database, Call call) {
    this.subject = subject;
    this.database = database;
    this.call = call;
  }

  /** Sends together the probes that some checks will ask if they find nothing amiss. */
  public void foresee(Runnable checks) throws SQLException {
    if (database.wantsProbesEarly(call)) {
      database.probeEarly(askedBy(checks), subject.values(), call);
    }
  }

  /** The probes that some checks ask if each gives no rows. None is sent. */
  public List<Database.Probe> askedBy(Runnable checks) {
    List<Database.Probe> asked = new ArrayList<>();
    foreseen = asked;
    try {
      checks.run();
    } finally {
      foreseen = null;
    }
    return asked;
  }

  /** Whether a query over real tables certainly gives a row. */
  public boolean finds(String sql) {
    return !rows(sql, 1).isEmpty();
  }

  /** Whether a query certainly gives a row, where it sees the same CTEs as a block. */
  public boolean finds(Block scope, String sql) {
    return finds(within(scope, sql));
  }

  /** Whether a query ran and gave no row. */
  public boolean findsNothing(String sql) {
    return answer(sql, 1).filter(List::isEmpty).isPresent();
  }

  /** Whether a query ran and gave no row, where it sees the same CTEs as a block. */
  public boolean findsNothing(Block scope, String sql) {
    return findsNothing(within(scope, sql));
  }

  /**
   * How many of some rows meet a condition.
   *
   * @param rows FROM and WHERE, with a leading space
   */
  public RowCount meeting(Block scope, String rows, String condition) {
    return count(
        scope,
        "SELECT CASE WHEN " + condition + " THEN 1 ELSE 0 END AS hit" + rows,
        probed -> "SELECT sum(hit), count(*) FROM (" + probed + ") probed",
        () -> false);
  }

  /**
   * How many of some rows have the same keys as an earlier one.
   *
   * @param ruledOut a cheaper way to show that none has, tried before all the rows are read
   */
  public RowCount repeating(Block scope, String rows, List<String> keys, BooleanSupplier ruledOut) {
    List<String> names = IntStream.range(0, keys.size()).mapToObj(i -> "ask_key_" + i).toList();
    return count(
        scope,
        IntStream.range(0, keys.size())
            .mapToObj(i -> keys.get(i) + " AS " + names.get(i))
            .collect(joining(", ", "SELECT ", rows)),
        probed ->
            "SELECT sum(n) - count(*), sum(n) FROM (SELECT count(*) AS n FROM (%s) probed GROUP BY %s) tallied"
                .formatted(probed, String.join(", ", names)),
        ruledOut);
  }

  /** The numbers in the first row of a query; none if it gave no row, a NULL or no answer. */
  public List<BigDecimal> numbers(Block scope, String sql) {
    List<@Nullable Object> row = rows(within(scope, sql), 1).stream().findFirst().orElse(List.of());
    List<BigDecimal> numbers =
        row.stream()
            .filter(cell -> cell instanceof Number number && Double.isFinite(number.doubleValue()))
            .map(cell -> new BigDecimal(String.valueOf(cell)))
            .toList();
    return numbers.size() == row.size() ? numbers : List.of();
  }

  private RowCount count(
      Block scope, String rows, UnaryOperator<String> tally, BooleanSupplier ruledOut) {
    int before = unanswered;
    SqlTemplates sql = database.dialect().sql();
    if (sql.canLimit()) {
      RowCount first = counted(scope, tally.apply(rows + " " + sql.limit(FIRST_ROWS)));
      if (first.whole() == FIRST_ROWS && first.any()) {
        return new RowCount(first.part(), FIRST_ROWS, RowCount.Reach.FIRST_ROWS);
      }
      if (first.whole() < FIRST_ROWS && !first.equals(RowCount.UNKNOWN)) {
        return first;
      }
    }
    boolean tooSlow = unanswered > before;
    if (ruledOut.getAsBoolean()) {
      unanswered = before;
      return RowCount.NONE;
    }
    return tooSlow ? RowCount.UNKNOWN : counted(scope, tally.apply(rows));
  }

  private RowCount counted(Block scope, String sql) {
    int before = unanswered;
    List<BigDecimal> numbers = numbers(scope, sql);
    if (numbers.isEmpty()) {
      return unanswered > before ? RowCount.UNKNOWN : RowCount.NONE;
    }
    return new RowCount(
        numbers.get(0).longValue(), numbers.get(1).longValue(), RowCount.Reach.ALL_ROWS);
  }

  /** Whether two queries certainly give the same rows, and fewer than a limit. */
  public boolean agree(String one, String other, int limit) {
    Optional<List<List<@Nullable Object>>> first =
        answer(one, limit).filter(rows -> rows.size() < limit);
    return first.isPresent()
        && first.map(Probes::cells).equals(answer(other, limit).map(Probes::cells));
  }

  /** The cells as text, with every number written one way whatever its type. */
  private static List<String> cells(List<List<@Nullable Object>> rows) {
    return rows.stream()
        .flatMap(List::stream)
        .map(
            cell -> cell instanceof BigDecimal exact ? exact.toPlainString() : String.valueOf(cell))
        .map(text -> Exprs.number(text).map(it -> it.stripTrailingZeros().toString()).orElse(text))
        .toList();
  }

  /** How many probes have gone unanswered so far, because they were slow or were skipped. */
  public int unanswered() {
    return unanswered;
  }

  /** The first rows; none if the probe went unanswered. */
  public List<List<@Nullable Object>> rows(String sql, int limit) {
    return answer(sql, limit).orElse(List.of());
  }

  /** The first column of the first rows as text, less its NULLs. */
  public List<String> texts(String sql, int limit) {
    return rows(sql, limit).stream()
        .flatMap(row -> Stream.ofNullable(row.get(0)))
        .map(String::valueOf)
        .toList();
  }

  /** A query preceded by the CTEs that a block can see. */
  public String within(Block scope, String sql) {
    Shape shape = subject.query().shape();
    int start = scope.clause(Clause.SELECT).orElse(scope.span()).start();
    String ctes =
        shape.all(Query.class).stream()
            .filter(query -> query.span().contains(scope.span()))
            .flatMap(query -> query.ctes().stream())
            .filter(cte -> cte.span().end() <= start)
            .map(shape::text)
            .collect(joining(", "));
    String with = RECURSIVE.matcher(shape.sql()).find() ? "WITH RECURSIVE " : "WITH ";
    return ctes.isEmpty() ? sql : with + ctes + " " + sql;
  }

  /** How many probes have failed at once, most often because the database cannot run them. */
  public int failed() {
    return misfits.size();
  }

  private Optional<List<List<@Nullable Object>>> answer(String sql, int limit) {
    if (foreseen != null) {
      foreseen.add(new Database.Probe(sql, limit));
      return Optional.of(List.of());
    }
    boolean affordable = answers.size() < MOST && spent.compareTo(database.patience(PATIENCE)) <= 0;
    Optional<List<List<@Nullable Object>>> answer =
        affordable
            ? answers.computeIfAbsent(limit + sql, key -> run(sql, limit))
            : answers.getOrDefault(limit + sql, Optional.empty());
    if (answer.isEmpty() && !misfits.contains(sql)) {
      unanswered++;
    }
    return answer;
  }

  private Optional<List<List<@Nullable Object>>> run(String sql, int limit) {
    long start = System.nanoTime();
    Optional<Rows> result = database.probe(sql, subject.values(), limit, call);
    Duration took = Duration.ofNanos(System.nanoTime() - start);
    spent = spent.plus(took);
    call.deadline().check();
    if (result.isEmpty()
        && took.compareTo(SLOW_FAILURE) < 0
        && took.compareTo(call.get(AnswerSettings.QUERY_TIMEOUT)) < 0) {
      misfits.add(sql);
    }
    return result.map(
        rows -> {
          try (rows) {
            return rows.head(limit);
          }
        });
  }
}
