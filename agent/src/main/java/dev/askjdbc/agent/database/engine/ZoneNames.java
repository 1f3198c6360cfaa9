package dev.askjdbc.agent.database.engine;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Names a time zone as standard SQL does. */
final class ZoneNames {
  private ZoneNames() {}

  /** A region's name, or the offset east of Greenwich, such as {@code +05:30}, if that is fixed. */
  static String of(ZoneId zone) {
    return zone.normalized() instanceof ZoneOffset offset
        ? DateTimeFormatter.ofPattern("xxx", Locale.ROOT).format(offset)
        : zone.getId();
  }

  /** The same, but by a name from the time zone database if it has one: some take no offset. */
  static String listed(ZoneId zone) {
    if (!(zone.normalized() instanceof ZoneOffset offset) || offset.getTotalSeconds() % 3600 != 0) {
      return of(zone);
    }
    int hoursWest = -offset.getTotalSeconds() / 3600;
    return hoursWest == 0 ? "UTC" : String.format(Locale.ROOT, "Etc/GMT%+d", hoursWest);
  }
}
