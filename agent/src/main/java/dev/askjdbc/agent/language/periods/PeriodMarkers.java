package dev.askjdbc.agent.language.periods;

import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.lexer.Lexer;
import dev.askjdbc.guard.lexer.Token;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds and fills a query's named markers, such as {@code :start}. */
public final class PeriodMarkers {
  private static final String TIME = "([ T]\\d\\d:\\d\\d[\\d:.+Z-]*)?";
  private static final Pattern QUOTED = Pattern.compile("(?i):((?:start|end)\\d*|today)" + TIME);
  private static final Pattern DAY = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)" + TIME);

  /**
   * A marker, with any quotes, {@code DATE} or cast to a date that were written around it.
   *
   * @param time what follows the day if the marker stands for a timestamp's text; otherwise empty
   */
  public record Marker(String name, int start, int end, String time) {
    /** The name by which {@link Dates} knows it, since a model may write it in capitals. */
    String key() {
      return name.toLowerCase(Locale.ROOT).replaceFirst("^(start|end)1$", "$1");
    }
  }

  private PeriodMarkers() {}

  /** The markers in order. Comments, casts with two colons and slices of arrays hold none. */
  public static List<Marker> in(String sql, Dialect dialect) {
    if (!sql.contains(":")) {
      return List.of();
    }
    List<Token> tokens = Lexer.tokens(sql, dialect);
    List<Marker> markers = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      Matcher quoted = QUOTED.matcher(token.value());
      if (token.kind() == Token.Kind.WORD && followsLoneColon(sql, token)) {
        markers.add(marker(token.text(), "", tokens, i - 1, i));
      } else if (quoted.matches()) {
        markers.add(marker(quoted.group(1), Objects.toString(quoted.group(2), ""), tokens, i, i));
      }
    }
    return markers;
  }

  /** The query with each marker replaced by its value. One whose value is null is left. */
  public static String replace(
      String sql, List<Marker> markers, Function<Marker, @Nullable String> values) {
    StringBuilder filled = new StringBuilder();
    int copied = 0;
    for (Marker marker : markers) {
      String value = values.apply(marker);
      if (value != null) {
        filled.append(sql, copied, marker.start()).append(value);
        copied = marker.end();
      }
    }
    return filled.append(sql, copied, sql.length()).toString();
  }

  static String fill(String sql, Map<String, LocalDate> days, Dialect dialect) {
    return replace(
        sql,
        in(sql, dialect),
        marker -> {
          LocalDate day = days.get(marker.key());
          if (day == null) {
            return null;
          }
          return marker.time().isEmpty()
              ? dialect.sql().date(day)
              : "'" + day + marker.time() + "'";
        });
  }

  /** See {@link Dates#withMarkers}. The two queries must hold the same days in the same order. */
  static String restore(String draft, String sql, Map<String, LocalDate> days, Dialect dialect) {
    List<Marker> drafted = new ArrayList<>(in(draft, dialect));
    drafted.removeIf(marker -> !days.containsKey(marker.key()));
    if (drafted.isEmpty()) {
      return sql;
    }
    drafted.addAll(writtenDays(draft, dialect));
    drafted.sort(Comparator.comparingInt(Marker::start));
    List<Marker> written = writtenDays(sql, dialect);
    if (drafted.size() != written.size()) {
      return sql;
    }
    Map<Marker, String> texts = new HashMap<>();
    for (int i = 0; i < written.size(); i++) {
      String name = drafted.get(i).key();
      String time = written.get(i).time();
      if (days.containsKey(name)) {
        texts.put(written.get(i), time.isEmpty() ? ":" + name : "':" + name + time + "'");
      } else if (!name.equals(written.get(i).name())) {
        return sql;
      }
    }
    String marked = replace(sql, written, texts::get);
    return texts(fill(marked, days, dialect), dialect).equals(texts(sql, dialect)) ? marked : sql;
  }

  /** The literal days of a query, each as a marker that is named after its day. */
  public static List<Marker> writtenDays(String sql, Dialect dialect) {
    List<Token> tokens = Lexer.tokens(sql, dialect);
    List<Marker> days = new ArrayList<>();
    for (int i = 0; i < tokens.size(); i++) {
      Matcher day = DAY.matcher(tokens.get(i).value());
      if (tokens.get(i).isString() && day.matches()) {
        days.add(marker(day.group(1), Objects.toString(day.group(2), ""), tokens, i, i));
      }
    }
    return days;
  }

  private static Marker marker(String name, String time, List<Token> tokens, int first, int last) {
    if (time.isEmpty()
        && (at(tokens, first - 1, "TIMESTAMP") || at(tokens, first - 1, "TIMESTAMPTZ"))) {
      return marker(name, " 00:00:00", tokens, first, last);
    }
    int from = time.isEmpty() && at(tokens, first - 1, "DATE") ? first - 1 : first;
    // The cast is dropped because SQLite would make a number of the day.
    boolean cast =
        time.isEmpty()
            && at(tokens, from - 2, "CAST", "(")
            && at(tokens, last + 1, "AS", "DATE", ")");
    int colons = time.isEmpty() && at(tokens, last + 1, "::", "DATE") ? 2 : 0;
    return new Marker(
        name,
        tokens.get(cast ? from - 2 : from).start(),
        tokens.get(last + (cast ? 3 : colons)).end(),
        time);
  }

  private static boolean at(List<Token> tokens, int index, String... words) {
    for (int i = 0; i < words.length; i++) {
      if (index < 0 || index + i >= tokens.size() || !tokens.get(index + i).is(words[i])) {
        return false;
      }
    }
    return true;
  }

  private static boolean followsLoneColon(String sql, Token word) {
    return word.start() >= 2
        && sql.charAt(word.start() - 1) == ':'
        && sql.substring(word.start() - 2, word.start()).matches("[^:\\w\\['\"]:");
  }

  private static List<String> texts(String sql, Dialect dialect) {
    return Lexer.tokens(sql, dialect).stream().map(Token::text).toList();
  }
}
