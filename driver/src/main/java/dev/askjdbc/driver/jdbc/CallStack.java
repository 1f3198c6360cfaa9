package dev.askjdbc.driver.jdbc;

import dev.askjdbc.AskConnection;
import dev.askjdbc.agent.call.Caller.Program;
import java.sql.Connection;
import java.util.List;
import java.util.Map;

/** What the classes that are calling the driver tell about them, where JDBC itself says nothing. */
final class CallStack {
  private static final String SPARK_JDBC = "org.apache.spark.sql.execution.datasources.jdbc.";

  /** The first of these that is on the stack decides. */
  private static final List<Map.Entry<String, Program>> PROGRAMS =
      List.of(
          Map.entry("org.apache.spark.executor.", Program.JOB_TASK),
          Map.entry(SPARK_JDBC, Program.JOB_PLANNER),
          // CloudBeaver serves many people with DBeaver's classes.
          Map.entry("io.cloudbeaver.", Program.OTHER),
          Map.entry("org.jkiss.dbeaver.", Program.EDITOR),
          Map.entry("com.intellij.database.remote.", Program.EDITOR),
          Map.entry("net.sourceforge.squirrel_sql.", Program.EDITOR),
          Map.entry("sqlline.", Program.EDITOR),
          Map.entry("org.h2.tools.Shell", Program.EDITOR),
          Map.entry("dev.askjdbc.clients.", Program.EDITOR));

  /**
   * Parts of the names of pools that say when a connection is returned. They survive relocation.
   */
  private static final List<String> TELLING_POOLS =
      List.of(".hikari.", ".dbcp2.", ".tomcat.jdbc.", ".c3p0.");

  /** Leaves room for other wrappers between a pool and us. */
  private static final int MOST_POOL_FRAMES = 24;

  private CallStack() {}

  static Program program() {
    List<String> classes =
        StackWalker.getInstance()
            .walk(frames -> frames.map(StackWalker.StackFrame::getClassName).toList());
    return PROGRAMS.stream()
        .filter(known -> classes.stream().anyMatch(name -> name.startsWith(known.getKey())))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(Program.OTHER);
  }

  static boolean isSpark() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith(SPARK_JDBC)));
  }

  /**
   * Whether a connection that wraps ours is being closed. Most pools never call {@code endRequest},
   * but they do clear a connection's warnings while they take it back.
   */
  static boolean isReturningToPool() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> frames.limit(MOST_POOL_FRAMES).anyMatch(CallStack::closesConnection));
  }

  /** Whether the caller is an unknown wrapper, which may be a pool that changes hands unseen. */
  static boolean isUnknownWrapper() {
    List<Class<?>> classes =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(
                frames ->
                    frames
                        .limit(MOST_POOL_FRAMES)
                        .<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                        .toList());
    return classes.stream()
            .anyMatch(
                type ->
                    Connection.class.isAssignableFrom(type)
                        && !AskConnection.class.isAssignableFrom(type))
        && classes.stream().noneMatch(CallStack::isOfKnownPool);
  }

  static boolean isOfKnownPool(Class<?> type) {
    return TELLING_POOLS.stream().anyMatch(type.getName()::contains);
  }

  private static boolean closesConnection(StackWalker.StackFrame frame) {
    return Connection.class.isAssignableFrom(frame.getDeclaringClass())
        && frame.getMethodName().equals("close");
  }
}
