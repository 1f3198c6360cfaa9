package dev.askjdbc.agent.database.engine;

import dev.askjdbc.agent.database.catalog.RowRules;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What decides which tables a connection sees, and how it reads names and times.
 *
 * @param database the server or file, and the database on it
 * @param role empty if the engine has none
 * @param searchPath the schemas in which a bare name is looked up
 * @param pathSetting the search path as the engine wants it set on another connection
 * @param variables those that were asked for and are set, by name in lower case, each as the engine
 *     wants it set on another connection
 * @param hints what may spare the database some work
 */
record DatabaseSession(
    String database,
    Storage storage,
    String user,
    String role,
    List<String> searchPath,
    String pathSetting,
    String timeZone,
    SortedMap<String, String> variables,
    Hints hints) {
  private static final Pattern CLIENT_DETAILS =
      Pattern.compile("(?i)(?<=[?&;])(user|\\w*password|ApplicationName)=[^&;]*[&;]?");

  /** How far the database's name identifies it. */
  enum Storage {
    LASTING,
    /** In memory under a name, which a later and different database may take. */
    NAMED_MEMORY,
    /** In memory, and this connection's alone. */
    PRIVATE_MEMORY
  }

  /**
   * What an engine may say in passing. It is no part of who is connected.
   *
   * @param lastCommit a text that changes with every commit on the server; empty if there is none
   * @param unlimited whether the server is known to set this session's queries no time limit
   */
  record Hints(String lastCommit, boolean unlimited) {
    static final Hints NONE = new Hints("", false);
  }

  DatabaseSession(
      String database,
      Storage storage,
      String user,
      String role,
      List<String> searchPath,
      String pathSetting,
      String timeZone) {
    this(
        database,
        storage,
        user,
        role,
        searchPath,
        pathSetting,
        timeZone,
        new TreeMap<>(),
        Hints.NONE);
  }

  DatabaseSession with(Hints other) {
    return new DatabaseSession(
        database, storage, user, role, searchPath, pathSetting, timeZone, variables, other);
  }

  /** This session with those of some variables that are wanted and not empty. */
  DatabaseSession with(Map<String, String> values, Set<String> wanted) {
    SortedMap<String, String> set = new TreeMap<>();
    values.forEach((name, value) -> set.put(name.toLowerCase(Locale.ROOT), value));
    set.values().removeIf(String::isEmpty);
    if (!wanted.contains(RowRules.ANY)) {
      set.keySet().retainAll(wanted);
    }
    return new DatabaseSession(
        database, storage, user, role, searchPath, pathSetting, timeZone, set, hints);
  }

  /** Whether both are one person's. Having made a temporary table once makes no difference. */
  boolean isLike(DatabaseSession other) {
    return identity().equals(other.identity());
  }

  private DatabaseSession identity() {
    List<String> path = searchPath.stream().filter(schema -> !schema.equals("pg_temp")).toList();
    return new DatabaseSession(
        database, storage, user, role, path, pathSetting, timeZone, variables, Hints.NONE);
  }

  /** A connection's URL, less what says who connects. */
  static String address(Connection connection) throws SQLException {
    String url = Objects.toString(connection.getMetaData().getURL(), "");
    return CLIENT_DETAILS.matcher(url).replaceAll("").replaceFirst("[?&;]$", "");
  }
}
