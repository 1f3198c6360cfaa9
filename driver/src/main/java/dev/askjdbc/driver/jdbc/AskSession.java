package dev.askjdbc.driver.jdbc;

import dev.askjdbc.AskConnection;
import dev.askjdbc.agent.call.AskRuntime;
import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Caller;
import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.Step;
import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.call.settings.AnswerSettings;
import dev.askjdbc.agent.call.settings.DriverSettings;
import dev.askjdbc.agent.call.settings.PlanSettings;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.database.engine.ConnectionLease;
import dev.askjdbc.agent.meaning.views.AskSchema;
import dev.askjdbc.agent.meaning.views.ListedView;
import dev.askjdbc.driver.result.AnswerResultSet;
import dev.askjdbc.driver.result.AnswerWindow;
import dev.askjdbc.driver.run.Bindings;
import dev.askjdbc.driver.run.Execution;
import dev.askjdbc.driver.run.Runner;
import dev.askjdbc.driver.syntax.Keyword;
import dev.askjdbc.driver.syntax.Parsed;
import dev.askjdbc.guard.dialect.Dialect;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * All that one connection knows about ASK, and the edge at which our failures become {@link
 * SQLException}. The agent is made by the first ASK, so that plain SQL never loads it.
 */
final class AskSession {
  private final ConnectionLease lease;
  private final Settings settings;
  private final boolean guardsAll;
  private final Set<Deadline> running = ConcurrentHashMap.newKeySet();

  /** Weak, so that answers that nobody closes can still be collected. */
  private final Set<AnswerResultSet> answers =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private final Map<String, String> clientInfo = new ConcurrentHashMap<>();

  private volatile @Nullable Runner runner;
  private volatile @Nullable Dialect dialect;
  private volatile Caller.@Nullable Program program;
  private volatile @Nullable Boolean changesHandsUnseen;
  private volatile AskConnection.@Nullable StepListener listener;

  AskSession(ConnectionLease lease, Settings settings) {
    this.lease = lease;
    this.settings = settings;
    this.guardsAll = settings.get(DriverSettings.GUARD_ALL);
  }

  /** The statement, if it is ours to run; null if it goes to the real driver as it is. */
  @Nullable Parsed claim(@Nullable String sql, boolean prepared) throws SQLException {
    if (sql == null || !(guardsAll || Keyword.mayBeIn(sql))) {
      return null;
    }
    try {
      Parsed parsed =
          Parsed.of(sql, dialect(), prepared, settings.get(DriverSettings.NESTED)).orElse(null);
      return parsed == null && (guardsAll || readsAskSchema(sql))
          ? Parsed.ofQuery(sql, dialect(), prepared)
          : parsed;
    } catch (AskException e) {
      throw e.toSqlException();
    }
  }

  /** False if there is surely no view to list. Finding that out never reaches the database. */
  boolean mayHaveViews() {
    try {
      return AskSchema.mayHaveViews(call());
    } catch (AskException badSetting) {
      return false;
    }
  }

  /** The views of the schema {@code ask}. No listing of the real database fails for their sake. */
  List<ListedView> views() {
    try {
      Call call = call();
      return atTheEdge(call.deadline(), () -> runner().askSchema(call).listing());
    } catch (SQLException e) {
      Logger.getLogger(AskSession.class.getName())
          .fine("The views could not be listed: SQLState " + e.getSQLState());
      return List.of();
    }
  }

  boolean guardsAll() {
    return guardsAll;
  }

  /** A statement's own timeout replaces the default, but never loosens one that was chosen. */
  Deadline deadline(int statementSeconds) {
    Duration allowed = settings.get(AnswerSettings.TIMEOUT);
    Duration own = Duration.ofSeconds(statementSeconds);
    boolean ownHolds =
        statementSeconds > 0
            && (!settings.isSet(AnswerSettings.TIMEOUT) || own.compareTo(allowed) < 0);
    return Deadline.after(ownHolds ? own : allowed);
  }

  AnswerWindow run(
      AskExecutor statement,
      Parsed parsed,
      Bindings bindings,
      boolean prepared,
      long maxRows,
      int fetchSize,
      Deadline deadline)
      throws SQLException {
    return atTheEdge(
        deadline,
        () -> {
          var execution =
              new Execution(
                  settings.forTenant(clientInfo.getOrDefault(ClientInfo.TENANT, "")),
                  bindings,
                  prepared,
                  maxRows,
                  fetchSize,
                  deadline,
                  new Caller(asker(), program(), statement),
                  this::report);
          return runner().run(parsed.request(), execution);
        });
  }

  int judge(String question, String referenceSql, String sql) throws SQLException {
    Call call = call();
    return atTheEdge(call.deadline(), () -> runner().judge(question, referenceSql, sql, call));
  }

  /** Closes the answer with the connection, if nobody has before. */
  void track(AnswerResultSet answer) {
    answers.add(answer);
  }

  /** Told of the caller's own SQL, which is only looked at once there is a catalog to go stale. */
  void notice(@Nullable String sql) {
    if (runner != null && sql != null && Keyword.mayChangeSchema(sql)) {
      schemaMayHaveChanged();
    }
  }

  void schemaMayHaveChanged() {
    Runner made = runner;
    if (made != null) {
      made.schemaMayHaveChanged();
    }
  }

  void listen(AskConnection.@Nullable StepListener other) {
    listener = other;
  }

  /** Who is asking, by the names of {@link ClientInfo}. */
  Map<String, String> clientInfo() {
    return clientInfo;
  }

  /** False on a connection that runs only plain SQL, which has nothing to forget. */
  boolean knowsItsBorrower() {
    return runner != null || listener != null || !clientInfo.isEmpty();
  }

  /** Forgets all that must not pass from one borrower to the next. */
  void changeHands() {
    listener = null;
    clientInfo.clear();
    Runner made = runner;
    if (made != null) {
      made.endRequest();
    }
  }

  /** Behind a wrapper that may be a silent pool, each new statement may be a new borrower's. */
  void beforeNewStatement() {
    Runner made = runner;
    if (made == null) {
      return;
    }
    Boolean unseen = changesHandsUnseen;
    if (unseen == null) {
      unseen =
          program() != Caller.Program.EDITOR
              && !settings.get(PlanSettings.CONVERSATION).equalsIgnoreCase("connection")
              && CallStack.isUnknownWrapper();
      changesHandsUnseen = unseen;
    }
    if (unseen) {
      made.endRequest();
    }
  }

  /** Cancels every ASK that is running, and says whether there was one. */
  boolean cancel() {
    List<Deadline> all = List.copyOf(running);
    all.forEach(Deadline::cancel);
    return !all.isEmpty();
  }

  void discardAnswers() throws SQLException {

    for (AnswerResultSet answer : List.of(answers.toArray(new AnswerResultSet[0]))) {
      answer.discard();
    }
  }

  private <T> T atTheEdge(Deadline deadline, SqlWork<T> work) throws SQLException {
    running.add(deadline);
    try {
      return work.run();
    } catch (AskException e) {
      throw e.toSqlException();
    } catch (RuntimeException e) {
      // Tools report an SQLException and carry on, where anything else can end them.
      throw new SQLException("The ASK failed unexpectedly: " + e.getClass().getName(), "38000", e);
    } finally {
      running.remove(deadline);
    }
  }

  private boolean readsAskSchema(String sql) throws SQLException {
    if (!Parsed.namesAskSchema(sql, dialect())) {
      return false;
    }
    Call call = call();
    return atTheEdge(
        call.deadline(),
        () -> AskSchema.mayHaveViews(call) && runner().askSchema(call).isReadBy(sql));
  }

  /** A call that belongs to no statement. */
  private Call call() {
    return new Call(
        AskRuntime.current(),
        settings.forTenant(clientInfo.getOrDefault(ClientInfo.TENANT, "")),
        deadline(0),
        asker(),
        this::report);
  }

  private String asker() {
    return clientInfo.getOrDefault(ClientInfo.USER, "");
  }

  private Caller.Program program() {
    Caller.Program known = program;
    if (known == null) {
      known = CallStack.program();
      program = known;
    }
    return known;
  }

  private void report(Step step) {
    AskConnection.StepListener told = listener;
    if (told != null) {
      told.onStep(
          new AskConnection.Step(
              step.name(),
              step.detail(),
              step.sql(),
              step.millis(),
              step.usage().calls(),
              step.usage().promptTokens(),
              step.usage().replyTokens()));
    }
  }

  private Dialect dialect() throws SQLException {
    Dialect known = dialect;
    if (known == null) {
      known = Dialect.of(lease.connection().getMetaData());
      dialect = known;
    }
    return known;
  }

  private synchronized Runner runner() throws SQLException {
    Runner made = runner;
    if (made == null) {
      made = new Runner(lease, settings);
      runner = made;
    }
    return made;
  }
}
