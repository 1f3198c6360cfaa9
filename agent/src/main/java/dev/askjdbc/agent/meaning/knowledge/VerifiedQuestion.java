package dev.askjdbc.agent.meaning.knowledge;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.settings.PlanSettings;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.database.engine.Database;
import dev.askjdbc.agent.language.FollowUps;
import dev.askjdbc.agent.language.Words;
import dev.askjdbc.agent.language.periods.Dates;
import dev.askjdbc.agent.language.periods.Period;
import dev.askjdbc.agent.language.periods.UserCalendar;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.lexer.Lexer;
import dev.askjdbc.guard.lexer.Token;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One wording of a verified question, with its query. */
final class VerifiedQuestion {
  private static final int MOST_BLANKS = 4;
  private static final Pattern BLANK = Pattern.compile("\\{(\\w+)}");
  private static final Pattern DATE_LIKE = Pattern.compile("(19|20)\\d\\d(-\\d\\d.*)?");

  private final YamlValue where;
  private final String question;
  private final String sql;
  private final Optional<LocalDate> asOf;
  private final Dialect dialect;
  private final List<QuestionParameter> blanks = new ArrayList<>();
  private final List<String> between;
  private final Approved sample;
  private final QueryPattern filledIn;

  private VerifiedQuestion(
      YamlValue item, YamlValue wording, NameResolver catalog, Settings settings) {
    this.where = item.require("sql");
    this.question = FollowUps.plain(wording.text());
    this.sql = where.text();
    this.dialect = catalog.dialect();
    this.between = List.of(BLANK.split(question, -1));
    YamlValue day = item.get("as_of");
    this.asOf = QuestionParameter.date(day.text());
    if (!day.isAbsent() && asOf.isEmpty()) {
      throw day.mistake("as_of must be a date such as 2025-03-31.");
    }
    readBlanks(item.get("parameters"), wording, catalog);
    UserCalendar almanac = UserCalendar.of(settings);
    Map<String, String> values = bounds(almanac);
    blanks.forEach(blank -> values.putAll(blank.sample(almanac.today(), dialect)));
    this.sample = catalog.query(substituted(values), where);
    this.filledIn = new QueryPattern(sql, references(), dialect);
    requireEveryBlankUsed(almanac);
    requireMovingDates(settings);
  }

  static List<VerifiedQuestion> read(YamlValue item, NameResolver catalog, Settings settings) {
    item.allowing("question", "sql", "parameters", "as_of");
    return item.require("question").list().stream()
        .map(wording -> new VerifiedQuestion(item, wording, catalog, settings))
        .toList();
  }

  YamlValue where() {
    return where;
  }

  String question() {
    return question;
  }

  /** The query, with made-up values for its parameters. */
  Approved sample() {
    return sample;
  }

  boolean hasBlanks() {
    return !blanks.isEmpty();
  }

  /** The query for a question; empty unless that is this question. */
  Optional<VerifiedQuery> answering(
      String asked, UserCalendar almanac, Database database, Call call) throws SQLException {
    String plain = FollowUps.plain(asked);
    if (!plain.regionMatches(true, 0, between.get(0), 0, between.get(0).length())) {
      return Optional.empty();
    }
    List<Period> periods = hasBlanks() ? almanac.periodsIn(asked) : List.of();
    Matcher match = pattern(periods).matcher(plain);
    if (!match.matches()) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < blanks.size(); i++) {
      Optional<Map<String, String>> filled =
          blanks.get(i).fill(match.group(i + 1), periods, database, call);
      if (filled.isEmpty()) {
        return Optional.empty();
      }
      values.putAll(filled.get());
    }
    Map<String, String> withMarkers = new HashMap<>(values);
    references().forEach(name -> withMarkers.putIfAbsent(name.text(), ":" + name.text()));
    String source = "the query at " + where.shortPlace();
    return sql(values, almanac, call.settings())
        .map(text -> new VerifiedQuery(text, substituted(withMarkers), source));
  }

  /** The query as it reads today, given the values of its blanks. */
  Optional<String> sql(Map<String, String> ofBlanks, UserCalendar today, Settings settings) {
    if (asOf.isPresent()) {
      return Dates.of(question, almanac(asOf.get(), settings))
          .move(sql, question, dialect, Dates.of(question, today));
    }
    Map<String, String> values = bounds(today);
    values.putAll(ofBlanks);
    return Optional.of(substituted(values));
  }

  /** The share of this question's own terms that are among those of another. */
  double likeness(Set<String> terms) {
    Set<String> own = Set.copyOf(Words.terms(String.join(" ", between)));
    return own.stream().filter(terms::contains).count() / (double) Math.max(1, own.size());
  }

  /** The line that lets the model choose this query for a question in other words. */
  String offer() {
    String kinds =
        blanks.stream()
            .filter(blank -> !blank.choices().isEmpty())
            .map(blank -> " :%s is one of %s.".formatted(blank.name(), blank.choices()))
            .collect(Collectors.joining());
    return NameResolver.oneLine(
        "A verified query answers \"%s\": %s.%s If the question asks just that, in whatever words, copy this query exactly and replace each parameter with its value. A period's _end is the day after its last."
            .formatted(question, sql.strip(), kinds));
  }

  /** The note for a query that is this one with values that the model chose. */
  Optional<String> credit(String other) {
    return filledIn
        .valuesIn(other)
        .filter(values -> asOf.isEmpty())
        .map(
            values ->
                "This is the verified query for \"%s\" (%s). The model chose it%s."
                    .formatted(
                        question,
                        where.shortPlace(),
                        values.isEmpty() ? "" : ", and filled in " + String.join(", ", values)));
  }

  /** As the file has it, with its parameters. */
  String sql() {
    return sql;
  }

  private void readBlanks(YamlValue parameters, YamlValue wording, NameResolver catalog) {
    Map<String, QuestionParameter> declared = new LinkedHashMap<>();
    parameters.entries().stream()
        .map(entry -> QuestionParameter.read(entry, catalog))
        .forEach(blank -> declared.put(blank.name(), blank));
    for (MatchResult found : BLANK.matcher(question).results().toList()) {
      QuestionParameter blank = declared.remove(found.group(1));
      if (blank == null) {
        throw wording.mistake(
            "%s must be under \"parameters\", and stand once in the question.%s",
            found.group(), YamlValue.nearest(found.group(1), declared.keySet()));
      }
      blanks.add(blank);
    }
    if (!declared.isEmpty()) {
      throw wording.mistake("The question has no {%s}.", declared.keySet().iterator().next());
    }
    if (blanks.size() > (asOf.isPresent() ? 0 : MOST_BLANKS)) {
      throw parameters.mistake(
          "A query has at most %d parameters, or none with as_of.", MOST_BLANKS);
    }
  }

  /** A value that the query ignored would give every asker the same answer. */
  private void requireEveryBlankUsed(UserCalendar almanac) {
    List<String> used = references().stream().map(Token::text).toList();
    for (QuestionParameter blank : blanks) {
      Set<String> names = new TreeSet<>(blank.sample(almanac.today(), dialect).keySet());
      if (Collections.disjoint(names, used)) {
        throw where.mistake("The query does not use :%s.", String.join(" or :", names));
      }
    }
  }

  private void requireMovingDates(Settings settings) {
    boolean moves =
        asOf.isPresent()
            ? Dates.of(question, almanac(asOf.get(), settings)).explains(sql, question, dialect)
            : periods(UserCalendar.of(settings)).stream().noneMatch(Period::relative)
                || references().stream().anyMatch(name -> name.text().matches("(start|end)\\d*"))
                || Lexer.tokens(sql, dialect).stream()
                    .noneMatch(token -> DATE_LIKE.matcher(token.value()).matches());
    if (!moves) {
      throw where.mistake(
          "The query's dates would not move with the calendar. Write :start and :end for the first day of the question's period and the day after its last.");
    }
  }

  private Pattern pattern(List<Period> periods) {
    StringBuilder pattern = new StringBuilder(Pattern.quote(between.get(0)));
    for (int i = 0; i < blanks.size(); i++) {
      pattern.append('(').append(blanks.get(i).pattern(periods)).append(')');
      pattern.append(Pattern.quote(between.get(i + 1)));
    }
    return Pattern.compile(pattern.toString(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  private List<Period> periods(UserCalendar almanac) {
    return almanac.periodsIn(String.join("_", between));
  }

  /** {@code today}, {@code start} and {@code end} for the first period named, and so on. */
  private Map<String, String> bounds(UserCalendar almanac) {
    Map<String, String> bounds = new HashMap<>();
    bounds.put("today", dialect.sql().date(almanac.today()));
    List<Period> periods = periods(almanac);
    for (int i = 0; i < periods.size(); i++) {
      String number = i == 0 ? "" : Integer.toString(i + 1);
      bounds.put("start" + number, dialect.sql().date(periods.get(i).start()));
      bounds.put("end" + number, dialect.sql().date(periods.get(i).end()));
    }
    return bounds;
  }

  private String substituted(Map<String, String> values) {
    StringBuilder filled = new StringBuilder();
    int copied = 0;
    for (Token name : references()) {
      String value = values.get(name.text());
      if (value == null) {
        throw where.mistake(
            ":%s is neither a parameter nor a bound of a period that the question names.%s",
            name.text(), YamlValue.nearest(name.text(), values.keySet()));
      }
      filled.append(sql, copied, name.start() - 1).append(value);
      copied = name.end();
    }
    return filled.append(sql, copied, sql.length()).toString();
  }

  /** The words after a colon, other than in a cast or a slice. */
  private List<Token> references() {
    return Lexer.tokens(sql, dialect).stream()
        .filter(token -> token.kind() == Token.Kind.WORD && token.start() >= 2)
        .filter(token -> sql.substring(token.start() - 2, token.start()).matches("[^:\\w\\[]:"))
        .toList();
  }

  private static UserCalendar almanac(LocalDate day, Settings settings) {
    return UserCalendar.of(settings.with(PlanSettings.TODAY, Optional.of(day)));
  }
}
