package dev.askjdbc.agent.meaning.semantics;

import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.dialect.Feature;
import dev.askjdbc.guard.lexer.Lexer;
import dev.askjdbc.guard.lexer.Token;
import dev.askjdbc.guard.shape.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the SQL in a definition token by token. */
final class Formulas {
  private Formulas() {}

  /** The text with a space for each comment, which would hide whatever is written after it. */
  static String withoutComments(String sql, Dialect dialect) {
    Map<Span, String> comments = new HashMap<>();
    Lexer.tokens(sql, dialect).stream()
        .filter(token -> token.kind() == Token.Kind.COMMENT)
        .forEach(token -> comments.put(span(token), " "));
    return Fragment.cut(sql, whole(sql), comments).splice(space -> space).strip();
  }

  /** A formula whose divisions keep their fractions, so that it means the same on every engine. */
  static Fragment<Integer> fractional(Fragment<Integer> formula, Dialect dialect) {
    if (!dialect.has(Feature.INTEGER_DIVISION) && !dialect.has(Feature.SHORT_QUOTIENTS)) {
      return formula;
    }
    List<String> texts = new ArrayList<>();
    for (String text : formula.texts()) {
      Map<Span, String> divisions = new HashMap<>();
      Lexer.tokens(text, dialect).stream()
          .filter(token -> token.is("/"))
          .forEach(
              token -> divisions.put(span(token), "* " + dialect.sql().fractionalOne() + " /"));
      texts.add(Fragment.cut(text, whole(text), divisions).splice(division -> division));
    }
    return new Fragment<>(texts, formula.slots());
  }

  /** A formula with a slot wherever it has one of these names. */
  static Fragment<Integer> over(List<String> names, String formula, Dialect dialect) {
    String sql = withoutComments(formula, dialect);
    List<Token> tokens = Lexer.tokens(sql, dialect);
    Map<Span, Integer> slots = new HashMap<>();
    for (int i = 0; i < tokens.size(); i++) {
      int index = names.indexOf(tokens.get(i).value().toLowerCase(Locale.ROOT));
      if (index >= 0
          && tokens.get(i).isName()
          && !is(tokens, i + 1, "(")
          && !is(tokens, i - 1, ".")) {
        slots.put(span(tokens.get(i)), index);
      }
    }
    return fractional(Fragment.cut(sql, whole(sql), slots), dialect);
  }

  /** The parts of a dotted name, less their quotes. */
  static List<String> path(String name) {
    return Stream.of(name.split("\\.", -1))
        .map(part -> part.strip().replaceAll("^[\"`]|[\"`]$", ""))
        .toList();
  }

  static boolean is(List<Token> tokens, int at, String word) {
    return at >= 0 && at < tokens.size() && tokens.get(at).is(word);
  }

  static Span span(Token token) {
    return new Span(token.start(), token.end());
  }

  static Span whole(String sql) {
    return new Span(0, sql.length());
  }
}
