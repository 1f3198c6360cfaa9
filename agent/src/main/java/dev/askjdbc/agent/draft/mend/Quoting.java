package dev.askjdbc.agent.draft.mend;

import static java.util.Comparator.comparingInt;

import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.lexer.Lexer;
import dev.askjdbc.guard.lexer.Token;
import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.schema.Table;
import dev.askjdbc.guard.shape.Span;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Quotes the names that a draft left bare, or quoted as another engine would. */
final class Quoting {
  private static final Pattern LITERAL = Pattern.compile("(?i)true|false|null");
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

  private static final List<String> BEFORE_A_NAME =
      List.of("FROM", "JOIN", "SELECT", "BY", "WHERE", "AND", "OR", "ON", ",", ".", "(");

  private Quoting() {}

  static Edits of(String sql, List<Table> tables, Dialect dialect) {
    List<String> names =
        tables.stream()
            .flatMap(
                table ->
                    Stream.concat(
                        Stream.of(table.name().name()), table.columns().stream().map(Column::name)))
            .distinct()
            .sorted(comparingInt(name -> -name.length()))
            .toList();
    Edits edits = new Edits();
    List<Token> tokens = Lexer.tokens(sql, dialect);
    for (int i = 1; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      boolean namePlace = BEFORE_A_NAME.stream().anyMatch(tokens.get(i - 1)::is);
      if (namePlace && !token.isString() && token.kind() != Token.Kind.QUOTED_NAME) {
        names.stream()
            .flatMap(
                name ->
                    spellings(name, dialect)
                        .filter(spelling -> standsAt(sql, token.start(), spelling))
                        .map(spelling -> new SpeltName(name, spelling.length())))
            .findFirst()
            .ifPresent(
                found ->
                    edits.replace(
                        new Span(token.start(), token.start() + found.length()),
                        dialect.quote(found.name())));
      }
    }
    return edits;
  }

  private record SpeltName(String name, int length) {}

  /** A name that needs quotes only for its case is left until it is known which table is meant. */
  private static Stream<String> spellings(String name, Dialect dialect) {
    // A word that is also a value, such as CURRENT_DATE, may be meant as written.
    boolean isValue = dialect.vocabulary().isValue(name) || LITERAL.matcher(name).matches();
    boolean awkward =
        (dialect.vocabulary().isReserved(name) && !isValue) || !PLAIN.matcher(name).matches();
    Stream<String> foreign = Stream.of("`" + name + "`", "[" + name + "]");
    return awkward && name.codePoints().anyMatch(Character::isLetter)
        ? Stream.concat(foreign, Stream.of(name))
        : foreign;
  }

  private static boolean standsAt(String sql, int start, String spelling) {
    int end = start + spelling.length();
    return sql.regionMatches(true, start, spelling, 0, spelling.length())
        && (end == sql.length()
            || !(Character.isUnicodeIdentifierPart(sql.charAt(end)) || sql.charAt(end) == '('));
  }
}
