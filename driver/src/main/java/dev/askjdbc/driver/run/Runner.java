package dev.askjdbc.driver.run;

import dev.askjdbc.agent.Agent;
import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Deadline;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.database.engine.ConnectionLease;
import dev.askjdbc.agent.database.rows.Rows;
import dev.askjdbc.agent.meaning.views.AskSchema;
import dev.askjdbc.driver.result.AnswerWindow;
import dev.askjdbc.driver.syntax.AskStatement;
import dev.askjdbc.driver.syntax.AskStatement.Mode;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Runs one connection's requests, one at a time, because each may build on the one before. */
public final class Runner {
  private static final Duration WAIT_FOR_TURN = Duration.ofMillis(5);

  private final Agent agent;
  private final ReentrantLock turn = new ReentrantLock();

  public Runner(ConnectionLease lease, Settings settings) throws SQLException {
    this.agent = Agent.of(lease, settings);
  }

  public AnswerWindow run(AskStatement request, Execution execution) throws SQLException {
    awaitTurn(execution.deadline());
    try {
      if (request instanceof AskStatement.Ask ask) {
        return ask(ask, execution);
      }
      if (request instanceof AskStatement.Command command) {
        return Commands.run(command, agent, execution, execution.maxRows())
            .limitedTo(execution.maxRows());
      }
      return new OuterQuery((AskStatement.Outer) request, agent, execution).run();
    } finally {
      turn.unlock();
    }
  }

  public int judge(String question, String referenceSql, String sql, Call call) {
    return agent.judge(question, referenceSql, sql, call);
  }

  public AskSchema askSchema(Call call) {
    return agent.askSchema(call);
  }

  public void schemaMayHaveChanged() {
    agent.schemaMayHaveChanged();
  }

  public void endRequest() {
    agent.endRequest();
  }

  static AnswerWindow explain(Agent agent, Mode mode, BoundQuestion asking) throws SQLException {
    Rows steps = agent.explain(asking.question(), mode == Mode.EXPLAIN_ANALYZE, asking.call());
    return AnswerWindow.of(steps);
  }

  private AnswerWindow ask(AskStatement.Ask ask, Execution execution) throws SQLException {
    BoundQuestion asking = BoundQuestion.of(ask, execution, BoundQuestion.Level.TOP);
    if (ask.mode() != Mode.ANSWER) {
      return explain(agent, ask.mode(), asking).limitedTo(execution.maxRows());
    }
    AnswerWindow result =
        Answers.shape(agent.ask(asking.question(), asking.call()), asking.shown(), asking.window());
    List<String> warnings = BoundQuestion.warnings(ask, execution);
    return result.withWarnings(
        Stream.concat(result.warnings().stream(), warnings.stream()).toList());
  }

  private void awaitTurn(Deadline deadline) {
    while (!turn.tryLock()) {
      deadline.sleep(WAIT_FOR_TURN);
    }
  }
}
