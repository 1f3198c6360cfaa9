package dev.askjdbc.testing;

import dev.askjdbc.guard.dialect.SqlTemplates;
import dev.askjdbc.guard.dialect.SqlTemplates.CastType;
import dev.askjdbc.guard.dialect.SqlTemplates.TimeGrain;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Date arithmetic as a dialect writes it, with what {@code java.time} makes of the same. */
public final class DateCases {
  private DateCases() {}

  /** The text of the right value for each expression: a day or a number. */
  public static Map<String, String> of(SqlTemplates sql, LocalDate day) {
    Map<String, Object> cases = new LinkedHashMap<>();
    for (String value : List.of(sql.date(day), sql.timestamp(day.atTime(23, 45, 10)))) {
      for (DayOfWeek first : DayOfWeek.values()) {
        cases.put(
            sql.truncate(value, TimeGrain.WEEK, first),
            day.with(TemporalAdjusters.previousOrSame(first)));
      }
      DayOfWeek any = DayOfWeek.SUNDAY;
      cases.put(sql.truncate(value, TimeGrain.DAY, any), day);
      cases.put(sql.truncate(value, TimeGrain.MONTH, any), day.withDayOfMonth(1));
      cases.put(sql.truncate(value, TimeGrain.QUARTER, any), day.with(IsoFields.DAY_OF_QUARTER, 1));
      cases.put(sql.truncate(value, TimeGrain.YEAR, any), day.withDayOfYear(1));
      for (int count : new int[] {-6, 1}) {
        cases.put(sql.plus(value, count, TimeGrain.DAY), day.plusDays(count));
        cases.put(sql.plus(value, count, TimeGrain.WEEK), day.plusWeeks(count));
        cases.put(sql.plus(value, count, TimeGrain.MONTH), day.plusMonths(count));
        cases.put(sql.plus(value, count, TimeGrain.QUARTER), day.plusMonths(3L * count));
        cases.put(sql.plus(value, count, TimeGrain.YEAR), day.plusYears(count));
        cases.put(sql.daysBetween(value, sql.date(day.plusDays(count))), count);
      }
    }
    String date = sql.cast("'" + day + "'", CastType.DATE);
    cases.put(sql.extract(date, "year"), day.getYear());
    cases.put(sql.extract(date, "quarter"), day.get(IsoFields.QUARTER_OF_YEAR));
    cases.put(sql.extract(date, "month"), day.getMonthValue());
    cases.put(sql.extract(date, "day"), day.getDayOfMonth());
    cases.put(sql.extract(date, "doy"), day.getDayOfYear());
    cases.put(sql.extract(date, "dow"), day.getDayOfWeek().getValue());
    Map<String, String> texts = new LinkedHashMap<>();
    cases.forEach((expression, value) -> texts.put(expression, value.toString()));
    return texts;
  }
}
