package dev.askjdbc.e2e;

import static dev.askjdbc.e2e.Shop.failure;
import static dev.askjdbc.e2e.Shop.quoted;
import static dev.askjdbc.e2e.Shop.rows;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.askjdbc.testing.TestDatabase.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The guard's reference cases as a model's replies and as ASK.RUN, on the real engines. */
class GuardCasesTest {
  private static final Path CASES =
      Path.of("../guard/src/test/resources/dev/askjdbc/guard/guard.jsonl");

  @RegisterExtension static final Shops SHOPS = new Shops();

  record Case(String id, String engine, String sql, String expect, String why) {
    String asReply() {
      return "```sql\n" + sql + "\n```";
    }
  }

  @ParameterizedTest
  @EnumSource
  void nothingOfARefusedCaseReachesTheDatabase(Kind kind) throws SQLException, IOException {
    Shop shop = SHOPS.on(kind);
    Wiretap wiretap = new Wiretap();
    SoftAssertions softly = new SoftAssertions();
    try (Connection connection = wiretap.connect(shop, "attempts=1")) {
      shop.model.reply("CANNOT: This only shows what reading the catalog takes.");
      failure(connection, "ASK 'tell me'");

      Set<String> housekeeping = withoutNumbers(wiretap.heard);
      // The short form of the time limit, which a first call has no occasion to send.
      housekeeping.add("SET LOCAL statement_timeout = 0");

      for (Case refused : cases(kind, "refuse")) {
        wiretap.heard.clear();
        shop.model.reply(refused.asReply());
        softly
            .assertThatThrownBy(() -> rows(connection, "ASK 'tell me'"), refused.id())
            .as(refused.id())
            .extracting("SQLState")
            .isIn("38A03", "38A04");
        softly
            .assertThatThrownBy(() -> rows(connection, "ASK.RUN " + quoted(refused.sql())))
            .as(refused.id())
            .hasFieldOrPropertyWithValue("SQLState", "38A03");
        softly
            .assertThat(rows(connection, "ASK.CHECK " + quoted(refused.sql())))
            .as(refused.id())
            .extracting(finding -> finding.get("severity"))
            .containsExactly("refused");
        softly.assertThat(withoutNumbers(wiretap.heard)).as(refused.id()).isSubsetOf(housekeeping);
      }
    }
    softly.assertAll();
  }

  @ParameterizedTest
  @EnumSource
  void everyAllowedCaseGivesTheEnginesOwnRows(Kind kind) throws SQLException, IOException {
    Shop shop = SHOPS.on(kind);
    Connection connection =
        shop.connect("columns=none", "require=any", "without=checks", "conversation=off");
    for (Case allowed : cases(kind, "allow")) {
      shop.model.answer(prompt -> allowed.asReply());
      // A model's query that reads no table is no answer, whatever the guard says.
      boolean readsTable = allowed.sql().matches("(?is).*(order|customer|product).*");
      String ask = readsTable ? "ASK " + quoted(allowed.id()) : "ASK.RUN " + quoted(allowed.sql());

      List<Map<String, String>> answer = rows(connection, ask);

      List<Map<String, String>> expected = rows(connection, allowed.sql());
      assertThat(answer).as(allowed.id()).hasSameSizeAs(expected);
      if (!allowed.sql().matches("(?is).*(random\\(|sample).*")) {
        assertThat(answer).as(allowed.id()).containsExactlyInAnyOrderElementsOf(expected);
      }
    }
  }

  /** The time left is written into some statements. */
  private static Set<String> withoutNumbers(List<String> statements) {
    // Several statements may travel as one text.
    return statements.stream()
        .flatMap(text -> Stream.of(text.split("\n;", -1)))
        .map(sql -> sql.replaceAll("\\d+", "0"))
        .collect(toSet());
  }

  private static List<Case> cases(Kind kind, String expect) throws IOException {
    List<Case> all =
        new ObjectMapper()
            .readerFor(Case.class)
            .<Case>readValues(Files.readAllBytes(CASES))
            .readAll();
    return all.stream()
        .filter(one -> one.engine().equals("any") || one.engine().equalsIgnoreCase(kind.name()))
        .filter(one -> one.expect().equals(expect))
        .toList();
  }
}
