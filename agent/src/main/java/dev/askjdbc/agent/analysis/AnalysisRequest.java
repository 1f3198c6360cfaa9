package dev.askjdbc.agent.analysis;

import dev.askjdbc.agent.analysis.IntentReader.Reading;
import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.call.settings.AnalysisSettings;
import dev.askjdbc.agent.call.settings.AnalysisSettings.Mode;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.language.FollowUps;
import dev.askjdbc.agent.language.periods.Period;
import dev.askjdbc.agent.language.periods.UserCalendar;
import dev.askjdbc.agent.plan.Plan;
import dev.askjdbc.agent.plan.Question;
import dev.askjdbc.agent.plan.conversation.EarlierTurns;
import dev.askjdbc.agent.plan.conversation.Turn;
import dev.askjdbc.guard.shape.Shape;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A question that asks for an analysis, read in the light of those before it.
 *
 * <p>It comes down to an ordinary question about one figure. That question is planned, checked,
 * stored, approved and rejected like any other, and its query is all that a model contributes.
 */
public final class AnalysisRequest {
  /** All that most ordinary questions pay: without one of these words, no phrasing can match. */
  private static final Pattern HOPEFUL =
      Pattern.compile(
          "(?i)\\b(?:why|come|caused?|causing|drove|driving|behind|made|reason|explains?|analy[sz]e|break|led|accounts|contributed|happened|unusual)\\b"
              + "|(?:^|,)\\s*(?:(?:and|but|so)\\s+)?(?:is|are|was|were|did|does|do|has|have|had)\\b");

  private final Intent intent;
  private final FigureQuestion figure;
  private final List<Focus> focus;
  private final List<List<Focus>> seen;
  private final boolean follows;

  /**
   * The ordinary question whose query defines the figure.
   *
   * @param reworded what to ask instead if that query is more than one figure; else empty
   * @param datesFigure whether its query's period is the one to analyse, unless the words name one
   *     in it
   */
  private record FigureQuestion(
      String text, EarlierTurns earlier, String reworded, boolean datesFigure) {
    FigureQuestion {
      // Otherwise each analysis would keep all those before it in memory.
      earlier =
          new EarlierTurns(
              earlier.turns().stream()
                  .map(turn -> new Turn(turn.question(), turn.sql(), turn.clarification()))
                  .toList());
    }
  }

  private AnalysisRequest(
      Intent intent,
      FigureQuestion figure,
      List<Focus> focus,
      List<List<Focus>> seen,
      boolean follows) {
    this.intent = intent;
    this.figure = figure;
    this.focus = focus;
    this.seen = seen;
    this.follows = follows;
  }

  private AnalysisRequest(Intent intent, FigureQuestion figure, boolean follows) {
    this(intent, figure, List.of(), List.of(), follows);
  }

  /** Empty for an ordinary question. Neither the model nor the database is asked. */
  public static Optional<AnalysisRequest> of(
      String question, EarlierTurns earlier, UserCalendar calendar, Mode mode) {
    if (mode == Mode.OFF) {
      return Optional.empty();
    }
    Optional<Reading> reading =
        mode != Mode.AUTO || HOPEFUL.matcher(question).find()
            ? new IntentReader(question, calendar).read(mode)
            : Optional.empty();
    Optional<AnalysisTrail> trail =
        earlier.isEmpty() ? Optional.empty() : AnalysisTrail.of(last(earlier));
    if (reading.isEmpty()) {
      return trail.flatMap(it -> it.request().continued(it, last(earlier), question, calendar));
    }
    Intent own = reading.get().intent();
    Optional<AnalysisTrail> overTime = trail.filter(it -> it.request().isOverTime());
    if (!own.pointsBack()) {
      FigureQuestion figure =
          new FigureQuestion(reading.get().figureQuestion(), earlier, "", false);
      return overTime
          .filter(it -> own.kind() != AnalysisKind.DIFFERENCE)
          .flatMap(it -> it.pathTo(own.subject()).map(path -> it.request().asking(own, path, it)))
          .or(() -> Optional.of(new AnalysisRequest(own, figure, false)));
    }
    if (trail.isPresent()) {
      return overTime.map(it -> it.request().asking(own, it.request().focus, it));
    }
    if (earlier.isEmpty() && mode != Mode.AUTO) {
      throw NoFigureException.because("it names no figure, and follows no question that does");
    }
    return earlier.isEmpty()
        ? Optional.empty()
        : Optional.of(aboutLastAnswer(own, earlier, calendar));
  }

  /** The analysis that the model asked for beside its query, which is then the figure. */
  public static Optional<AnalysisRequest> wantedByModel(Question question, Plan plan, Mode mode) {
    String name = plan.wording().analysis().strip().toUpperCase(Locale.ROOT);
    return Stream.of(AnalysisKind.values())
        .filter(kind -> mode == Mode.AUTO && kind.name().equals(name.equals("ON") ? "WHY" : name))
        .findFirst()
        .map(kind -> new Intent(kind, Intent.UNNAMED, question.periods(), Optional.empty(), 0, ""))
        .map(
            intent ->
                new AnalysisRequest(
                    intent,
                    new FigureQuestion(question.text(), question.earlier(), "", true),
                    false));
  }

  /**
   * Throws an {@link Objection} if a draft of the figure leaves the periods in doubt, so that the
   * model can write it again.
   */
  public void requireClearPeriods(Shape draft) {
    MeasureReader query;
    try {
      query = new MeasureReader(draft, intent.subject());
    } catch (AskException notOneAggregate) {
      // The analysis itself decides what to make of such a query.
      return;
    }
    completedBy(query);
  }

  /** The question whose stored plan an analysis that stands alone would use. */
  public static Optional<String> figureOf(String question, Settings settings) {
    return of(
            question,
            EarlierTurns.NONE,
            UserCalendar.of(settings),
            settings.get(AnalysisSettings.MODE))
        .map(AnalysisRequest::figureQuestion);
  }

  /** The ordinary question whose query defines the figure. */
  public String figureQuestion() {
    return figure.text();
  }

  /** The turns that {@link #figureQuestion} follows. */
  public EarlierTurns earlier() {
    return figure.earlier();
  }

  /** Whether it took its figure from the turn before. */
  public boolean follows() {
    return follows;
  }

  /** The same request with the model asked for a plain figure, if that has not been tried. */
  public Optional<AnalysisRequest> reworded() {
    return Optional.of(figure.reworded())
        .filter(text -> !text.isEmpty())
        .map(
            text ->
                new AnalysisRequest(
                    intent, new FigureQuestion(text, figure.earlier(), "", false), true));
  }

  /** What to remember of a request that ended in a question to the user. */
  public Turn.Analysed unfinished() {
    return AnalysisTrail.of(this, List.of());
  }

  Intent intent() {
    return intent;
  }

  List<Focus> focus() {
    return focus;
  }

  List<List<Focus>> seen() {
    return seen;
  }

  /** This request with what only its figure's query could tell: a name, and perhaps periods. */
  AnalysisRequest completedBy(MeasureReader query) {
    Intent named = intent.subject().equals(Intent.UNNAMED) ? intent.about(query.name()) : intent;
    if (figure.datesFigure() && isOverTime()) {
      QueryPeriods periods = new QueryPeriods(intent.periods(), query);
      named = named.over(follows ? periods.ofLastAnswer() : periods.ofFigure(intent.kind()));
    }
    FigureQuestion dated =
        new FigureQuestion(figure.text(), figure.earlier(), figure.reworded(), false);
    return new AnalysisRequest(named, dated, focus, seen, follows);
  }

  /**
   * "Why?" after an ordinary answer. Its own query is tried first, since that costs no model call.
   */
  private static AnalysisRequest aboutLastAnswer(
      Intent own, EarlierTurns earlier, UserCalendar calendar) {
    List<Period> periods = periodsOf(earlier, calendar);
    String parent = last(earlier).question();
    String latest =
        periods.stream()
            .max(Comparator.comparing(Period::start))
            .map(Period::description)
            .orElse(IntentReader.SAMPLE_PERIOD);
    String reworded = new IntentReader(parent, calendar).oneFigure(latest);
    return new AnalysisRequest(
        own.after(Intent.UNNAMED, periods),
        new FigureQuestion(
            parent,
            withoutLast(earlier),
            reworded,
            own.periods().isEmpty() && own.kind() != AnalysisKind.TREND),
        true);
  }

  /** This analysis again, after a reply that clarifies it, "and in May?" or "and by genre?". */
  private Optional<AnalysisRequest> continued(
      AnalysisTrail trail, Turn turn, String next, UserCalendar calendar) {
    if (!turn.clarification().isEmpty()) {
      FigureQuestion clarified =
          new FigureQuestion(figure.text() + " " + next, figure.earlier(), "", false);
      return Optional.of(new AnalysisRequest(intent, clarified, true));
    }
    if (!isOverTime()) {
      return Optional.empty();
    }
    IntentReader words = new IntentReader(next, calendar);
    Intent again = words.periods().isEmpty() ? intent : intent.during(words.periods());
    if (words.onlyPeriods().isPresent()) {
      return Optional.of(asking(again, focus, trail));
    }
    return words
        .onlyDimension()
        .filter(by -> intent.kind() != AnalysisKind.TREND)
        .map(by -> asking(again.brokenDownBy(by), focus, trail))
        .or(
            () ->
                trail
                    .pathTo(words.topic())
                    .filter(path -> FollowUps.mayFollow(next))
                    .map(path -> asking(again.during(again.periods()), path, trail)));
  }

  private boolean isOverTime() {
    return intent.kind() != AnalysisKind.DIFFERENCE;
  }

  /** Another question about this figure, and about these periods unless it names its own. */
  private AnalysisRequest asking(Intent other, List<Focus> within, AnalysisTrail trail) {
    return new AnalysisRequest(
        other.after(intent.subject(), intent.periods()), figure, within, trail.paths(), true);
  }

  /** Those of the last question, or of the one that it leans on. */
  private static List<Period> periodsOf(EarlierTurns earlier, UserCalendar calendar) {
    if (earlier.isEmpty()) {
      return List.of();
    }
    String question = last(earlier).question();
    List<Period> periods = calendar.periodsIn(question);
    return periods.isEmpty() && FollowUps.mayFollow(question)
        ? periodsOf(withoutLast(earlier), calendar)
        : periods;
  }

  private static Turn last(EarlierTurns earlier) {
    return earlier.turns().get(earlier.turns().size() - 1);
  }

  private static EarlierTurns withoutLast(EarlierTurns earlier) {
    return new EarlierTurns(earlier.turns().subList(0, earlier.turns().size() - 1));
  }
}
