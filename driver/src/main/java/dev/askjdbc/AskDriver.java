package dev.askjdbc;

import dev.askjdbc.agent.call.AskRuntime;
import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.call.settings.Setting;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.agent.database.engine.ConnectionLease;
import dev.askjdbc.agent.database.engine.Drivers;
import dev.askjdbc.agent.database.engine.PhysicalConnection;
import dev.askjdbc.driver.jdbc.ConnectionUrl;
import dev.askjdbc.driver.jdbc.ConnectionWrapper;
import dev.askjdbc.driver.jdbc.RealDriver;
import dev.askjdbc.driver.jdbc.RecordCaches;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The driver for {@code jdbc:ask:} URLs. The rest of the URL is the real one less its {@code
 * jdbc:}, as in {@code jdbc:ask:postgresql://db/shop}. Settings start with {@code ask.} and go in
 * the URL, the properties or the environment; the real driver sees none of them.
 *
 * <pre>{@code
 * try (Connection connection = DriverManager.getConnection("jdbc:ask:postgresql://db/shop");
 *     ResultSet rows = connection.createStatement().executeQuery("ASK 'revenue by region'")) {
 *   ...
 * }
 * }</pre>
 */
public final class AskDriver implements Driver {
  static {
    try {
      DriverManager.registerDriver(new AskDriver(), AskDriver::release);
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  /** For tools that make drivers themselves. {@link DriverManager} finds this one unaided. */
  public AskDriver() {}

  @Override
  public boolean acceptsURL(@Nullable String url) {
    return url != null
        && url.regionMatches(true, 0, ConnectionUrl.PREFIX, 0, ConnectionUrl.PREFIX.length());
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties properties)
      throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    ConnectionUrl address = new ConnectionUrl(url, properties);
    try {
      Settings settings = address.settings();
      Connection real = RealDriver.connect(address, settings);
      return new ConnectionWrapper(new ConnectionLease(real, new PhysicalConnection()), settings);
    } catch (AskException e) {
      throw e.toSqlException();
    }
  }

  /** Lists our settings and then the real driver's. It never connects, fails or shows a secret. */
  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
    ConnectionUrl address =
        new ConnectionUrl(acceptsURL(url) ? url : ConnectionUrl.PREFIX, properties);
    List<DriverPropertyInfo> all = new ArrayList<>();
    for (Setting<?> setting : Settings.ALL) {
      String value = address.given().getOrDefault(setting.key(), setting.defaultText());
      var info =
          new DriverPropertyInfo(setting.key(), setting.secret() || value.isEmpty() ? null : value);
      info.description = setting.description();
      info.choices = setting.choices().isEmpty() ? null : setting.choices().toArray(String[]::new);
      all.add(info);
    }
    try {

      for (DriverPropertyInfo info :
          Drivers.properties(address.realUrl(), address.realProperties())) {
        info.value = info.name.matches("(?i).*password") ? null : info.value;
        all.add(info);
      }
    } catch (SQLException | RuntimeException e) {
      // Tools ask while the URL is half typed. The message could quote it, so it is left out.
      getParentLogger().log(Level.FINE, "The real driver listed no properties: {0}", e.getClass());
    }
    return all.toArray(DriverPropertyInfo[]::new);
  }

  @Override
  public int getMajorVersion() {
    return 0;
  }

  @Override
  public int getMinorVersion() {
    return 1;
  }

  /** False, because that depends on the real driver. */
  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getLogger(AskDriver.class.getPackageName());
  }

  /** Lets an application server unload our classes once it has deregistered the driver. */
  private static void release() {
    AskRuntime.closeCurrent();
    RecordCaches.clear();
  }
}
