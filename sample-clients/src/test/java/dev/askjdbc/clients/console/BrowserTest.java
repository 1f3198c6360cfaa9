package dev.askjdbc.clients.console;

import static dev.askjdbc.clients.console.RunningConsole.COUNT;
import static dev.askjdbc.clients.console.RunningConsole.MARKUP;
import static dev.askjdbc.clients.console.RunningConsole.REGIONS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.askjdbc.testing.ScriptedModel;
import dev.askjdbc.testing.ScriptedModel.Response;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The console as a person uses it. Run with {@code -Pbrowser}. */
@Tag("browser")
class BrowserTest {
  private static final String BY_REGION =
      "SELECT region, sum(amount) AS revenue FROM sales %s GROUP BY region ORDER BY revenue DESC";

  @TempDir static Path folder;
  @AutoClose private static final ScriptedModel model = ScriptedModel.start();
  @AutoClose private static RunningConsole console;
  @AutoClose private static Browser browser;

  @BeforeAll
  static void start() throws Exception {
    console = RunningConsole.start(folder, model);
    browser = new Browser(folder);
  }

  @BeforeEach
  void open() {
    model.reset();
    browser.resize(1280, 860);
    browser.open(console.link());
    browser.see(".welcome");
  }

  @AfterEach
  void noScriptFailed() {
    assertThat(browser.faults()).isEmpty();
  }

  @Test
  void asksFollowsUpAndApproves() throws Exception {
    model.reply(BY_REGION.formatted(""));
    browser.ask("Revenue by region");

    browser.see(".summary", "Overseas leads");
    assertThat(browser.chart("[series[0].type, yAxis[0].data]"))
        .isEqualTo("bar,Overseas,South,East,North");
    browser.see("th button", "region").click();
    assertThat(browser.texts("td:first-child"))
        .containsExactly("East", "North", "Overseas", "South");
    browser.script("document.querySelector('.figure').focus()");
    browser.press(Keys.ENTER);
    assertThat(browser.texts("tr:has(.cited) td"))
        .containsExactly("Overseas", browser.texts(".figure").get(0));
    browser.see("footer button", "SQL").click();
    browser.see(".fold-out code", "sum(amount)");
    browser.see("footer button", "Cost").click();
    browser.see(".fold-out div", "Prompt tokens" + ScriptedModel.PROMPT_TOKENS);
    browser.see(".csv").click();
    browser.until(() -> Files.exists(folder.resolve("answer.csv")), "the download");
    assertThat(folder.resolve("answer.csv")).content().contains("region,revenue", "Overseas,");
    browser.see("[aria-label=Approve]").click();
    browser.see(".feedback", "Approved");
    browser.see("footer button", "Save as view").click();
    browser.see(".saving input").sendKeys("by_region", Keys.ENTER);
    browser.see(".saving", "Saved ask.by_region");
    browser.see("#views summary", "ask.by_region");
    browser.screenshot("answer");

    model.reply(BY_REGION.formatted("WHERE region <> 'Overseas'"));
    browser.ask("And without Overseas?");
    browser.see(".summary", "South leads");
    assertThat(model.prompts()).last().asString().contains("Revenue by region");
    browser.see("[aria-label=Reject]").click();
    browser.see(".feedback input").sendKeys("Leave out refunds", Keys.ENTER);
    browser.see(".feedback", "Rejected");
    browser.see("#theme").click();
    browser.reload();
    browser.see(".feedback", "Rejected");
    assertThat(browser.script("return getComputedStyle(document.body).colorScheme"))
        .isEqualTo("dark");
    browser.screenshot("follow-up-dark");
    browser.see("#theme").click();

    browser.see("nav a", "New conversation").click();
    browser.see(".welcome");
    browser.ask("Revenue by region");
    browser.see(".status", "verified");
  }

  @Test
  void picksUpAfterAReloadInMidAnswer() throws Exception {
    CountDownLatch thought = new CountDownLatch(1);
    model.respond(Response.text(COUNT).after(thought));
    browser.screenshot("welcome");
    browser.ask("How many sales were there?");
    browser.see(".working .steps", "context");

    browser.reload();

    browser.see(".working .steps", "context");
    browser.see("[aria-label=Stop]");
    browser.screenshot("working");
    thought.countDown();
    browser.see(".facts.large", "7,440");
    assertThat(model.calls()).isOne();
    assertThat(browser.address()).contains("#/conversations/").doesNotContain(console.token());
  }

  @Test
  void markupStaysText() throws Exception {
    model.reply(
        """
        SELECT name AS "<i>name</i>", sum(amount) AS revenue
        FROM sales JOIN products ON products.id = product_id GROUP BY name ORDER BY revenue
        """);
    browser.ask("<u>Revenue</u> of each product");

    browser.see("td", MARKUP);
    browser.see("th", "<i>name</i>");
    browser.see(".question", "<u>Revenue</u>");
    assertThat(browser.chart("yAxis[0].data[1]")).isEqualTo(MARKUP);
    browser.script(
        """
        echarts.getInstanceByDom(document.querySelector("ask-chart"))
          .dispatchAction({ type: "showTip", seriesIndex: 0, dataIndex: 1 });
        """);
    browser.see(".tip", MARKUP);
    assertThat(browser.texts("main :is(img, i, u), #conversations u")).isEmpty();
    browser.screenshot("markup");
  }

  @Test
  void manySeriesGetSeveralChartsOrAReason() throws Exception {
    String pivot =
        "SELECT CAST(date_trunc('month', sold_on) AS DATE) AS month, %s AS kind, sum(amount) AS revenue FROM sales GROUP BY ALL ORDER BY 1, 2";
    model.reply(
        pivot.formatted("'k' || (day(sold_on) % 10)"), pivot.formatted("region || day(sold_on)"));

    browser.ask("Revenue by month and kind");
    browser.see("figcaption", "revenue by month and kind (2 of 2)");
    assertThat(browser.chart("series.map((it) => it.name)")).isEqualTo("k5,k6,k7,k8,k9");

    browser.ask("Revenue by month and finer kind");
    browser.see(".hint", "at most 32 values of kind");
  }

  @Test
  void saysWhyThereIsNoAnswer() throws Exception {
    model.respond(Response.stall());
    browser.ask("Who buys the most?");
    model.awaitCalls(1);
    browser.see("[aria-label=Stop]").click();
    browser.see(".notice", "Stopped");

    model.reply("CLARIFY: By revenue, or by number of sales?");
    browser.see("button", "Ask again").click();
    assertThat(browser.see(".notice", "One question first").getText())
        .contains("By revenue, or by number of sales?");
    model.reply("DELETE FROM sales");
    browser.ask("Delete them");
    browser.see(".notice", "Refused");
    model.respond(Response.error(401, "Wrong key"));
    browser.ask("What did Cocoa earn?");
    browser.see(".notice", "The model is not available");
    browser.screenshot("failures");

    browser.script("document.querySelector('#conversations [aria-current] + button').focus()");
    String deleted = browser.address();
    browser.press(Keys.ENTER);
    browser.confirm();
    browser.see(".welcome");
    browser.open(deleted);
    browser.see(".notice", "It was deleted");
  }

  @Test
  void showsFlagsAndEmptyAnswers() throws Exception {
    model.answer(prompt -> "SELECT name, count(*) AS sales FROM sales, products GROUP BY name");
    browser.ask("Number of sales of each product");
    browser.see(".flagged .notes li");
    browser.see("footer button", "Checks").click();
    browser.see(".fold-out", "check");
    browser.screenshot("flagged");

    model.answer(prompt -> "SELECT id, amount FROM sales WHERE amount > 5000");
    browser.ask("Which sales have an amount over 5000?");
    browser.see(".summary", "No rows match");
    browser.see("footer button", "Attempts").click();
    browser.see(".fold-out code", "amount > 5000");
    browser.screenshot("no-rows");
  }

  @Test
  void drawsAnAnalysisAsAWaterfall() throws Exception {
    model.reply(
        "SELECT sum(amount) FROM sales WHERE sold_on >= '2025-03-01' AND sold_on < '2025-04-01'");
    browser.resize(1280, 1300);
    browser.ask("Why did the sales amount change last month?");

    browser.see(".verdicts div", "main sourceNorth");
    assertThat(browser.chart("yAxis[0].data")).contains("North").endsWith("Whole change");
    assertThat(
            browser.chart("Math.abs(series[0].data.at(-2)[2] - series[0].data.at(-1)[2]) < 0.01"))
        .as("the parts end where the whole change does")
        .isEqualTo("true");
    browser.screenshot("analysis");
  }

  @Test
  void savesAReportThatOpensWithNoNetwork() throws Exception {
    String quarters =
        IntStream.rangeClosed(1, 4)
            .mapToObj(q -> "sum(amount) FILTER (quarter(sold_on) = %d) AS q%d".formatted(q, q))
            .collect(joining(", "));
    model.reply(
        "SELECT name, %s, count(*) / 7000 AS tiny".formatted(quarters)
            + " FROM sales JOIN products p ON p.id = product_id GROUP BY name ORDER BY name",
        "CANNOT: There is no weather here.",
        "SELECT sum(amount) FROM sales WHERE sold_on >= '2025-03-01' AND sold_on < '2025-04-01'");
    browser.ask("Each product's quarters </script><!--");
    browser.see(".summary");
    browser.ask("Will it rain?");
    browser.see(".notice", "no weather");
    browser.ask("Why did the amount change last month?");
    browser.see(".verdicts");
    browser.screenshot("report-buttons");
    for (var file : Map.of("Report", "report.html", "Workbook", "report.xlsx").entrySet()) {
      browser.see(".reports button", file.getKey()).click();
      browser.until(() -> Files.exists(folder.resolve(file.getValue())), file.getValue());
    }

    browser.setOffline(true);
    try {
      browser.resize(1280, 2300);
      browser.open(folder.resolve("report.html").toUri());

      assertThat(browser.chart("yAxis[0].data")).endsWith("Whole change");
      assertThat(browser.texts("h2"))
          .hasSize(3)
          .startsWith("Each product's quarters </script><!--");
      assertThat(browser.texts("figcaption")).startsWith("q1, q2, q3, q4 by name", "tiny by name");
      assertThat(browser.texts("td")).contains(MARKUP, "=1+1", "0.265714");
      assertThat(browser.texts("pre")).containsOnly("");
      browser.see(".notice", "no weather");
      browser.see("summary", "SQL").click();
      browser.see("pre", "sold_on");
      assertThat(browser.script("return performance.getEntriesByType('resource').length"))
          .isEqualTo(0L);
      browser.screenshot("report");
    } finally {
      browser.setOffline(false);
    }
  }

  @Test
  void fitsANarrowScreen() throws Exception {
    browser.resize(390, 844);
    browser.screenshot("narrow-welcome");
    model.reply(
        "SELECT sold_on, region, sum(amount) AS revenue FROM sales GROUP BY 1, 2 ORDER BY 1 DESC, 2");
    browser.ask("Daily revenue for each region");

    assertThat(browser.chart("[series.length, series[0].type, series[0].data[0][0]]"))
        .isEqualTo("4,line,2024-01-01");
    browser.see(".pager button", "Next").click();
    browser.see(".pager", "101 to 200 of 1,860 rows");
    assertThat(
            browser.script(
                "const main = arguments[0]; return main.scrollWidth > main.clientWidth",
                browser.see("main")))
        .isEqualTo(false);
    browser.screenshot("narrow-answer");

    browser.see("#menu").click();
    browser.see("#schema input").sendKeys("phone");
    assertThat(browser.texts("#schema details")).containsExactly("products");
    browser.see("#schema summary", "products").click();
    browser.see("#schema dl div", "masked");
    browser.screenshot("narrow-menu");
  }

  @Test
  void runsAndComparesEvaluations() throws Exception {
    CountDownLatch thought = new CountDownLatch(1);
    model.reply(COUNT).respond(Response.text("SELECT name FROM products").after(thought));
    browser.see("nav a", "Evaluation").click();
    browser.see(".empty", "No runs yet");
    browser.screenshot("runs-empty");
    browser.see("button", "Baseline").click();
    browser.see("[name=name]").sendKeys("plain", Keys.ENTER);
    browser.see(".progress", "running1 of 2");
    browser.see(".hint", "baseline");
    browser.screenshot("run-going");
    thought.countDown();
    browser.see(".progress", "finished2 of 2");
    browser.see(".results summary", "Which regions are there?").click();
    assertThat(browser.texts(".sides code")).containsExactly("SELECT name FROM products", REGIONS);
    browser.see(".sides td", MARKUP);
    browser.resize(1280, 1100);
    browser.screenshot("run");

    model.reply(COUNT, REGIONS);
    browser.see("a", "All runs").click();
    browser.see(".switch", "repair").click();
    browser.see("[name=name]").sendKeys("fuller", Keys.ENTER);
    browser.see(".progress", "finished2 of 2");
    browser.see("a", "All runs").click();
    browser.see(".past tr", "without repair");
    browser.resize(1280, 860);
    browser.screenshot("runs");
    browser.see("button", "Compare").click();
    browser.see(".tiles", "May be noise");
    browser.see(".results summary", "wrong→right").click();
    browser.screenshot("comparison");
  }

  @Test
  void needsTheToken() throws Exception {
    browser.script("localStorage.clear()");
    browser.reload();

    browser.see(".notice", "Open the link that ./ask console printed");
    browser.screenshot("no-token");
  }
}
