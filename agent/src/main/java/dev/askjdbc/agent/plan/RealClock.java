package dev.askjdbc.agent.plan;

import dev.askjdbc.agent.call.Call;
import dev.askjdbc.agent.call.settings.PlanSettings;
import dev.askjdbc.guard.Approved;
import dev.askjdbc.guard.shape.Expr;
import dev.askjdbc.guard.shape.Shape;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds where a query takes the real day from the database, though another was chosen as today. */
public final class RealClock {
  public static final String RULE = "real-clock";

  private static final Pattern CLOCK =
      Pattern.compile(
          "now(64)?|today|yesterday|curdate|get(utc)?date|utc_date|sys(utc)?date(time(offset)?)?"
              + "|current_date(time)?"
              + "|(sys|(current_)?local|((get_)?current|clock|statement|transaction|utc)_)timestamp");

  /** These read the clock when they are given no time. */
  private static final Set<String> OF_A_TIME =
      Set.of("date", "datetime", "julianday", "unixepoch", "unix_timestamp");

  /** These read the clock when they are given only one argument. */
  private static final Set<String> OF_TWO = Set.of("strftime", "age");

  private static final Pattern DAY_WORD = Pattern.compile("(?i)now|today|yesterday|tomorrow");
  private static final Pattern TIME_TYPE = Pattern.compile("(?i)(date|time).*");

  private RealClock() {}

  /** Empty if today is the real day, or the query reads no clock. */
  public static Optional<Finding> in(Approved query, Call call) {
    Optional<LocalDate> chosen =
        call.get(PlanSettings.TODAY)
            .filter(day -> !day.equals(LocalDate.now(call.get(PlanSettings.ZONE))));
    if (chosen.isEmpty()) {
      return Optional.empty();
    }
    Shape shape = query.shape();
    List<String> readings =
        shape.all(Expr.class).stream().filter(RealClock::readsClock).map(shape::text).toList();
    if (readings.isEmpty()) {
      return Optional.empty();
    }
    // The model cannot mend a clock in the definition of a metric or of a saved view.
    boolean mendable = !query.isExpanded() || readings.stream().anyMatch(query.written()::contains);
    return Optional.of(
        Finding.proof(
            RULE,
            "The query reads the database's clock, so it counts from the real day, not from %s."
                .formatted(chosen.get()),
            mendable ? "The clock gives the real day. Count from :today instead." : ""));
  }

  private static boolean readsClock(Expr expr) {
    if (expr instanceof Expr.Call call) {
      String name = call.name();
      return CLOCK.matcher(name).matches()
          || (OF_A_TIME.contains(name) && call.arguments().isEmpty())
          || (OF_TWO.contains(name) && call.arguments().size() == 1)
          || ((OF_A_TIME.contains(name) || OF_TWO.contains(name)) && hasDayWord(call));
    }
    if (expr instanceof Expr.Cast cast) {
      return TIME_TYPE.matcher(cast.type()).matches() && hasDayWord(cast);
    }
    // Beside anything but a time, such a word is plain text.
    return (expr instanceof Expr.Binary || expr instanceof Expr.Between || expr instanceof Expr.In)
        && hasDayWord(expr)
        && expr.columns().stream()
            .flatMap(column -> column.origin().stream())
            .anyMatch(origin -> origin.column().kind().isTemporal());
  }

  private static boolean hasDayWord(Expr expr) {
    return expr.children().stream()
        .anyMatch(
            it -> it instanceof Expr.Literal word && DAY_WORD.matcher(word.value()).matches());
  }
}
