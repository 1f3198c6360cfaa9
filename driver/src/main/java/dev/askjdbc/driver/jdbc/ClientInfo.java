package dev.askjdbc.driver.jdbc;

import java.sql.Connection;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Client info is the real driver's. But the names that say who is asking are kept here, even where
 * the real driver ignores or refuses them.
 */
record ClientInfo(Connection real, Map<String, String> ours) {
  static final String USER = "ClientUser";
  static final String TENANT = "Tenant";

  private static final List<String> NAMES = List.of(USER, TENANT);

  void set(String name, @Nullable String value) throws SQLClientInfoException {
    Optional<String> own = ownName(name);
    own.ifPresent(key -> ours.compute(key, (same, old) -> value));
    try {
      real.setClientInfo(name, value);
    } catch (SQLClientInfoException e) {
      if (own.isEmpty()) {
        throw e;
      }
      tolerate(e);
    }
  }

  void set(@Nullable Properties properties) throws SQLClientInfoException {
    ours.clear();
    Properties others = new Properties();
    for (String name : properties == null ? Set.<String>of() : properties.stringPropertyNames()) {
      String value = Objects.requireNonNull(properties).getProperty(name);
      ownName(name).ifPresentOrElse(key -> ours.put(key, value), () -> others.put(name, value));
    }
    try {
      real.setClientInfo(properties);
    } catch (SQLClientInfoException e) {
      if (ours.isEmpty()) {
        throw e;
      }
      tolerate(e);
      if (!others.isEmpty()) {
        real.setClientInfo(others);
      }
    }
  }

  @Nullable String get(String name) throws SQLException {
    Optional<String> own = ownName(name);
    return own.isPresent() ? ours.get(own.get()) : real.getClientInfo(name);
  }

  Properties all() throws SQLException {
    Properties known = real.getClientInfo();
    if (ours.isEmpty()) {
      return known;
    }
    Properties all = known == null ? new Properties() : (Properties) known.clone();
    all.putAll(ours);
    return all;
  }

  static boolean isOurs(String name) {
    return ownName(name).isPresent();
  }

  /** A name in another letter case counts, because ignoring it would mix two tenants. */
  private static Optional<String> ownName(@Nullable String name) {
    return NAMES.stream().filter(own -> own.equalsIgnoreCase(name)).findFirst();
  }

  private static void tolerate(SQLClientInfoException refusal) {
    Logger.getLogger(ClientInfo.class.getName())
        .log(Level.FINE, "The real driver refused ClientUser or Tenant", refusal);
  }
}
