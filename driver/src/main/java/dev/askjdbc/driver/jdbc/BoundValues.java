package dev.askjdbc.driver.jdbc;

import dev.askjdbc.agent.database.engine.Parameter;
import dev.askjdbc.driver.result.JdbcErrors;
import dev.askjdbc.driver.run.Bindings;
import dev.askjdbc.driver.syntax.Parsed;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the real prepared statement that an ASK does not have. It keeps what the fifty
 * setters are given, and leaves a statement's general methods to a plain one of the real driver's.
 */
final class BoundValues implements InvocationHandler {
  private final Parsed parsed;
  private final Statement plain;
  private final Map<Integer, Parameter> values = new HashMap<>();
  private int highestIndex;

  BoundValues(Parsed parsed, Statement plain) {
    this.parsed = parsed;
    this.plain = plain;
  }

  PreparedStatement asStatement() {
    return Reflection.proxy(PreparedStatement.class, this);
  }

  Bindings bindings() {
    return new Bindings(parsed, Map.copyOf(values), highestIndex);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
      throws SQLException {
    if (method.getDeclaringClass() != PreparedStatement.class) {
      return Reflection.forward(plain, method, arguments);
    }
    if (method.getName().equals("clearParameters")) {
      values.clear();
    } else {
      bind((int) arguments[0], Setters.parameter(method.getName(), arguments));
    }
    return null;
  }

  private void bind(int index, Parameter value) throws SQLException {
    if (index < 1 || index > parsed.markerCount()) {
      throw new SQLException(
          JdbcErrors.noSuch("parameter", index, parsed.markerCount()).getMessage()
              + " A ? is no marker inside quotes or straight after a word.",
          "07009");
    }
    values.put(index, value);
    highestIndex = Math.max(highestIndex, index);
  }
}
