package dev.askjdbc.agent.draft;

import static java.util.stream.Collectors.joining;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.Step;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.draft.context.Prompt;
import dev.askjdbc.agent.draft.context.PromptInput;
import dev.askjdbc.agent.model.Message;
import dev.askjdbc.agent.model.Model;
import dev.askjdbc.agent.model.Reply;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** All that is said to and by the model about one question, failed drafts included. */
final class ModelDialogue {
  private final PromptWriter writer;
  private final boolean showsPrompts;
  private final Call call;
  private final List<Message> since = new ArrayList<>();
  private PromptInput input;
  private Prompt prompt;

  ModelDialogue(DraftRequest request, Database database, Call call) throws SQLException {
    this.writer = new PromptWriter(database);
    this.input = request.promptInput();
    this.showsPrompts = request.showsPrompts();
    this.call = call;
    this.prompt = writer.prompt(input, call);
  }

  Prompt prompt() {
    return prompt;
  }

  /** The model's next draft, or its reason for giving none. */
  Reply next(double temperature) {
    String opening = prompt.opening();
    String text =
        complete(opening.isEmpty() ? List.of() : List.of(Message.assistant(opening)), temperature);
    // Some endpoints continue the opening; others start afresh.
    boolean afresh = text.stripLeading().matches("(?is)(```\\w|select\\b|with\\b|[A-Z]+:).*");
    String whole = afresh ? text : (opening + " " + text.stripLeading()).strip();
    since.add(Message.assistant(whole));
    return Reply.parse(whole);
  }

  /** Asks a side question, which later drafts do not see. */
  String aside(String question) {
    return complete(List.of(Message.user(question)), 0);
  }

  /** Answers the model's last reply, showing it more tables if that may help. */
  void object(String instruction, List<String> wantedTables) throws SQLException {
    PromptInput wider = input.wanting(wantedTables);
    if (!wider.equals(input)) {
      input = wider;
      prompt = writer.prompt(wider, call);
    }
    since.add(Message.user(instruction));
  }

  private String complete(List<Message> closing, double temperature) {
    List<Message> messages = new ArrayList<>(prompt.messages());
    messages.addAll(since);
    messages.addAll(closing);
    if (showsPrompts) {
      call.step(
          Step.Kind.PROMPT,
          messages.stream().map(m -> "[" + m.role() + "]\n" + m.text()).collect(joining("\n\n")));
    }
    String reply = Model.of(call.settings()).complete(messages, temperature, call);
    call.longWaits().end();
    return reply;
  }
}
