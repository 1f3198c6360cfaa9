package dev.askjdbc.driver.jdbc;

import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.database.engine.ConnectionLease;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.driver.result.AnswerResultSet;
import dev.askjdbc.driver.result.AnswerWindow;
import dev.askjdbc.driver.result.JdbcErrors;
import dev.askjdbc.driver.run.Bindings;
import dev.askjdbc.driver.syntax.AskStatement;
import dev.askjdbc.driver.syntax.Parsed;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a statement that runs ASK: its limits, its cancel switch and its last answer. */
final class AskExecutor implements AnswerResultSet.Owner {
  private static final String WARNING = "01000";

  private final Statement statement;
  private final AskSession session;

  // Kept here because drivers forget them: DuckDB ignores setMaxRows.
  private long maxRows;
  private int fetchSize;
  private int seconds;
  private boolean closesOnCompletion;

  private volatile boolean wasLast;
  private @Nullable AnswerResultSet answer;
  private @Nullable SQLWarning warnings;
  private volatile @Nullable Deadline running;

  AskExecutor(Statement statement, AskSession session) {
    this.statement = statement;
    this.session = session;
  }

  void run(Parsed parsed, Bindings bindings, boolean prepared) throws SQLException {
    forget();
    if (statement.isClosed() || statement.getConnection().isClosed()) {
      throw JdbcErrors.closed("statement");
    }
    wasLast = true;
    Deadline deadline = session.deadline(seconds);
    running = deadline;
    try {
      AnswerWindow result =
          session.run(this, parsed, bindings, prepared, maxRows, fetchSize, deadline);
      answer = new AnswerResultSet(result, this);
      session.track(answer);
      result.warnings().forEach(this::warn);
    } finally {
      running = null;
    }
  }

  /** Runs a statement such as ASK.RESET for its effect alone. */
  void perform(Parsed parsed, Bindings bindings, boolean prepared) throws SQLException {
    if (!(parsed.request() instanceof AskStatement.Command command) || command.verb().onlyReads()) {
      throw notAnUpdate();
    }
    run(parsed, bindings, prepared);
    moveOn(Statement.CLOSE_CURRENT_RESULT);
  }

  /** Borrows a connection for the caller's own SQL, within this statement's cancel and timeout. */
  void takeBack(ConnectionLease lease) throws SQLException {
    Deadline deadline = session.deadline(seconds);
    running = deadline;
    try {
      lease.takeBack(deadline);
    } catch (AskException e) {
      throw (deadline.isOver()
              ? e.failure()
                  .because(
                      "The statement was stopped while it waited for a pooled connection, and was not run.")
              : e)
          .toSqlException();
    } finally {
      running = null;
    }
  }

  SQLException notAnUpdate() {
    return (session.guardsAll() ? Failure.REFUSED : Failure.BAD_INPUT)
        .because(
            "This statement returns rows and changes none. Run it with execute or executeQuery, and not in a batch.")
        .toSqlException();
  }

  /** Whether the statement's last execution was ours. */
  boolean wasLast() {
    return wasLast;
  }

  @Nullable ResultSet answer() {
    return answer;
  }

  ResultSet noKeys() {
    return new AnswerResultSet(AnswerWindow.of(Rows.of(List.of(), List.of())), () -> statement);
  }

  /** There is never a second result. */
  boolean moveOn(int current) throws SQLException {
    if (answer != null && current != Statement.KEEP_CURRENT_RESULT) {
      answer.discard();
    }
    answer = null;
    return false;
  }

  void forget() throws SQLException {
    if (wasLast) {
      wasLast = false;
      warnings = null;
      moveOn(Statement.CLOSE_CURRENT_RESULT);
    }
  }

  /** Says whether the cancel was ours to handle. When idle after an ASK, there is nothing to do. */
  boolean cancel() {
    Deadline deadline = running;
    if (deadline != null) {
      deadline.cancel();
    }
    return deadline != null || wasLast;
  }

  void close() throws SQLException {
    cancel();
    forget();
  }

  @Nullable SQLWarning warnings() {
    return warnings;
  }

  void clearWarnings() {
    warnings = null;
  }

  void limitRows(long rows) {
    maxRows = rows;
  }

  void fetchAtMost(int rows) {
    fetchSize = Math.max(0, rows);
  }

  int seconds() {
    return seconds;
  }

  void limitSeconds(int allowed) {
    seconds = allowed;
  }

  void closeOnCompletion() {
    closesOnCompletion = true;
  }

  boolean closesOnCompletion() {
    return closesOnCompletion;
  }

  @Override
  public Statement statement() {
    return statement;
  }

  @Override
  public void answerClosed() throws SQLException {
    if (closesOnCompletion) {
      statement.close();
    }
  }

  private void warn(String message) {
    SQLWarning warning = new SQLWarning(message, WARNING);
    if (warnings == null) {
      warnings = warning;
    } else {
      warnings.setNextWarning(warning);
    }
  }
}
