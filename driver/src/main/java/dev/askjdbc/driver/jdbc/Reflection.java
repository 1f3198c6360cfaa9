package dev.askjdbc.driver.jdbc;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.sql.Wrapper;
import org.jspecify.annotations.Nullable;

/** What our dynamic proxies share. */
final class Reflection {
  private Reflection() {}

  static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Reflection.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  /** Makes a JDBC call on the real driver's object, and throws that driver's own exception. */
  static @Nullable Object forward(Wrapper real, Method method, Object @Nullable [] arguments)
      throws SQLException {
    if (method.getDeclaringClass() == Wrapper.class
        && arguments != null
        && ((Class<?>) arguments[0]).isInstance(real)) {
      return method.getName().equals("unwrap") ? real : true;
    }
    try {
      return method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof SQLException own ? own : new SQLException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("JDBC's methods are public", e);
    }
  }
}
