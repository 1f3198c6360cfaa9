package dev.askjdbc.agent.database.catalog;

import static dev.askjdbc.agent.database.catalog.MaskLineage.lower;
import static dev.askjdbc.agent.database.catalog.ViewQuery.is;
import static dev.askjdbc.agent.database.catalog.ViewQuery.isDottedName;

import dev.askjdbc.guard.dialect.Dialect;
import dev.askjdbc.guard.dialect.Feature;
import dev.askjdbc.guard.lexer.Token;
import dev.askjdbc.guard.schema.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The outputs of a view's query that are a masked column and no more, perhaps renamed. */
final class MaskedOutputs {
  private final List<Token> tokens;
  private final List<Output> outputs = new ArrayList<>();

  /** The indexes of the tokens that are outside all brackets. */
  private final List<Integer> outermost = new ArrayList<>();

  /**
   * One output, from the index of its first token up to that of the token after it.
   *
   * @param width how many outputs its SELECT has
   */
  private record Output(int position, int width, int start, int end) {}

  MaskedOutputs(List<Token> tokens, Set<String> masked) {
    this.tokens = tokens;
    List<Integer> separators = new ArrayList<>();
    int depth = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (is(token, "(", "[", "{", ")", "]", "}")) {
        depth += is(token, "(", "[", "{") ? 1 : -1;
      } else if (depth == 0) {
        outermost.add(i);
        if (is(token, "select")) {
          separators = new ArrayList<>(List.of(i));
        } else if (!separators.isEmpty() && is(token, ",", "from")) {
          separators.add(i);
          if (is(token, "from")) {
            addMasked(separators, masked);
            separators.clear();
          }
        }
      }
    }
  }

  boolean include(int position) {
    return outputs.stream().anyMatch(output -> output.position() == position);
  }

  /** The query with NULL in place of each. */
  String blankedIn(String text) {
    StringBuilder blanked = new StringBuilder();
    int copied = tokens.get(0).start();
    for (Output output : outputs) {
      blanked.append(text, copied, tokens.get(output.start()).start()).append(" NULL ");
      copied = tokens.get(output.end() - 1).end();
    }
    return blanked.append(text, copied, tokens.get(tokens.size() - 1).end()).toString();
  }

  /** Whether the query goes on to use one of them, which a blanked query would not show. */
  boolean affectRows() {
    return outputs.stream()
        .anyMatch(output -> comparesWholeRows() || isUsedByName(output) || isUsedByPlace(output));
  }

  /** Whether each is the view's column at its own place. Unnesting a struct gives several. */
  boolean lineUpWith(List<Column> columns, Dialect dialect) {
    return outputs.stream()
        .allMatch(
            output ->
                output.width() == columns.size()
                    && (!dialect.has(Feature.VIEW_COLUMNS_BY_NAME)
                        || label(output).equals(columns.get(output.position()).name())));
  }

  private void addMasked(List<Integer> separators, Set<String> masked) {
    int width = separators.size() - 1;
    for (int position = 0; position < width; position++) {
      Output output =
          new Output(position, width, separators.get(position) + 1, separators.get(position + 1));
      List<Token> name = withoutAlias(tokens.subList(output.start(), output.end()));
      if (isDottedName(name) && masked.contains(lower(name.get(name.size() - 1).value()))) {
        outputs.add(output);
      }
    }
  }

  /** Trino stores an alias without its AS, and people often write one so. */
  private static List<Token> withoutAlias(List<Token> output) {
    int size = output.size();
    if (size > 2 && is(output.get(size - 2), "as")) {
      return output.subList(0, size - 2);
    }
    boolean aliased = size > 1 && output.get(size - 2).isName() && output.get(size - 1).isName();
    return aliased ? output.subList(0, size - 1) : output;
  }

  /** A union's ORDER BY may reach a masked output by the name that another side gives it. */
  private boolean comparesWholeRows() {
    boolean ordered = outermost.stream().anyMatch(i -> isAt(i, "order"));
    return outermost.stream()
        .anyMatch(
            i ->
                isAt(i, "intersect", "except", "minus")
                    || (isAt(i, "union") && (ordered || !isAt(i + 1, "all")))
                    || (isAt(i, "select") && isAt(i + 1, "distinct", "distinctrow", "unique"))
                    || (isAt(i, "by") && isAt(i + 1, "all")));
  }

  /** An alias may hide a column of the same name, which the guard would then read in its place. */
  private boolean isUsedByName(Output output) {
    return IntStream.range(0, tokens.size())
        .filter(i -> tokens.get(i).isName() && !isAt(i - 1, ".", "as") && !isAt(i + 1, "."))
        .filter(i -> tokens.get(i).value().equalsIgnoreCase(label(output)))
        .anyMatch(i -> outputs.stream().noneMatch(it -> it.start() <= i && i < it.end()));
  }

  private boolean isUsedByPlace(Output output) {
    int by = outermost.stream().filter(i -> isAt(i, "by")).findFirst().orElse(tokens.size());
    return tokens.subList(by, tokens.size()).stream()
        .anyMatch(token -> token.text().matches("0*" + (output.position() + 1)));
  }

  private String label(Output output) {
    return tokens.get(output.end() - 1).value();
  }

  private boolean isAt(int index, String... spellings) {
    return index >= 0 && index < tokens.size() && is(tokens.get(index), spellings);
  }
}
