package dev.askjdbc.agent.database.catalog;

import static dev.askjdbc.agent.database.catalog.MaskLineage.lower;
import static java.util.stream.Collectors.toSet;

import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.Guard;
import dev.askjdbc.guard.Refused;
import dev.askjdbc.guard.Rule;
import dev.askjdbc.guard.Verdict;
import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.dialect.Feature;
import dev.askjdbc.guard.lexer.Lexer;
import dev.askjdbc.guard.lexer.Token;
import dev.askjdbc.guard.schema.Column;
import dev.askjdbc.guard.schema.Schema;
import dev.askjdbc.guard.schema.Table;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The query behind a view, read only as far as masks and row security need. */
final class ViewQuery {
  private static final Pattern SESSION =
      Pattern.compile(
          "(current_|session_|system_)?user|current_(role|setting)|getvariable|connection_id|session_id|@.*");

  /** Stands for columns without their names: by a pattern, or by their place. */
  private static final Pattern NAMELESS = Pattern.compile("(?i)\\bcolumns\\b|\\$\\d");

  private final String text;
  private final Dialect dialect;
  private final List<Token> tokens;

  ViewQuery(String definition, Dialect dialect) {
    this.text = definition;
    this.dialect = dialect;
    List<Token> all =
        Lexer.tokens(definition, dialect).stream()
            .filter(token -> token.kind() != Token.Kind.COMMENT && !is(token, ";"))
            .toList();
    int start = 0;
    if (!all.isEmpty() && is(all.get(0), "create")) {
      while (start < all.size() && !is(all.get(start++), "as")) {}
    }
    this.tokens = all.subList(start, all.size());
  }

  boolean isUnknown() {
    return tokens.isEmpty();
  }

  /** Every name in it, in lower case: a superset of the tables and columns that it reads. */
  Set<String> names() {
    return tokens.stream().filter(Token::isName).map(t -> lower(t.value())).collect(toSet());
  }

  /** Whether it asks who is connected, or calls a stored function, whose name engines quote. */
  boolean readsSession() {
    return tokens.stream().anyMatch(token -> SESSION.matcher(lower(token.text())).matches())
        || IntStream.range(1, tokens.size())
            .anyMatch(
                i -> is(tokens.get(i), "(") && tokens.get(i - 1).kind() == Token.Kind.QUOTED_NAME);
  }

  /**
   * Which of the view's columns may reveal a masked value. Outputs that only pass a masked column
   * on are blanked. If the guard approves what is left, they are the only ones; otherwise a filter
   * or an expression may use the value, and every column is suspect.
   */
  Predicate<Column> exposes(Table view, Set<String> masked, Schema sources) {
    if (hasStar()) {
      return isPlainStar() ? column -> masked.contains(lower(column.name())) : column -> true;
    }
    MaskedOutputs outputs = new MaskedOutputs(tokens, masked);
    if (outputs.affectRows() || !outputs.lineUpWith(view.columns(), dialect)) {
      return column -> true;
    }
    Verdict verdict = new Guard(dialect, sources, List.of()).check(outputs.blankedIn(text));
    if (verdict instanceof Approved) {
      return column -> outputs.include(view.columns().indexOf(column));
    }
    // The guard also refuses functions and syntax that it does not know. Unless a pattern can
    // stand for columns, a query that names no masked column reads none.
    boolean unrelated =
        verdict instanceof Refused refused
            && refused.rule() != Rule.MASKED
            && !dialect.has(Feature.STAR_EXPRESSIONS)
            && !NAMELESS.matcher(text).find()
            && Collections.disjoint(names(), masked);
    return column -> !unrelated;
  }

  private boolean hasStar() {
    return IntStream.range(1, tokens.size())
        .filter(i -> is(tokens.get(i), "*"))
        .anyMatch(
            i ->
                is(tokens.get(i - 1), "select", "distinct", "all", ",", ".")
                    || (i > 1
                        && is(tokens.get(i - 1), "(")
                        && !is(tokens.get(i - 2), "count", "count_big")));
  }

  /** {@code SELECT * FROM table}, with no list of new names, passes each column on as it is. */
  private boolean isPlainStar() {
    return text.indexOf('(') < 0
        && tokens.size() > 3
        && is(tokens.get(1), "*")
        && is(tokens.get(2), "from")
        && isDottedName(tokens.subList(3, tokens.size()));
  }

  static boolean isDottedName(List<Token> parts) {
    return parts.size() % 2 == 1
        && IntStream.range(0, parts.size())
            .allMatch(i -> i % 2 == 0 ? parts.get(i).isName() : is(parts.get(i), "."));
  }

  static boolean is(Token token, String... spellings) {
    return Stream.of(spellings).anyMatch(token::is);
  }
}
