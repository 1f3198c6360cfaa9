package dev.askjdbc.agent.database.engine;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls what a real driver offers beyond JDBC, without needing its classes on our class path. */
final class VendorApi {
  private VendorApi() {}

  /** The object beneath any pools and proxies, or the last wrapper that will not let go of it. */
  static <T extends Wrapper> T innermost(T wrapper, Class<T> type) throws SQLException {
    T current = wrapper;
    while (current.isWrapperFor(type)) {
      T inner = current.unwrap(type);
      if (inner == current) {
        break;
      }
      current = inner;
    }
    return current;
  }

  /** The wrapped object of the named type; empty if the driver is another or is out of reach. */
  static Optional<Api> api(Wrapper wrapper, String typeName) throws SQLException {
    for (ClassLoader loader :
        Arrays.asList(
            wrapper.getClass().getClassLoader(),
            VendorApi.class.getClassLoader(),
            Thread.currentThread().getContextClassLoader())) {
      Optional<Class<?>> type = load(typeName, loader);
      if (type.isPresent() && wrapper.isWrapperFor(type.get())) {
        return Optional.of(new Api(type.get(), wrapper.unwrap(type.get())));
      }
    }
    return Optional.empty();
  }

  private static Optional<Class<?>> load(String typeName, @Nullable ClassLoader loader) {
    try {
      return Optional.of(Class.forName(typeName, false, loader));
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    }
  }

  /** An object of a vendor's public type. */
  record Api(Class<?> type, Object target) {
    /** Calls a method whose arguments, if any, are ints. A void method gives an empty result. */
    Optional<Object> call(String method, Object... ints) throws SQLException {
      Class<?>[] parameters = new Class<?>[ints.length];
      Arrays.fill(parameters, int.class);
      try {
        return Optional.ofNullable(type.getMethod(method, parameters).invoke(target, ints));
      } catch (InvocationTargetException e) {
        throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e.getCause());
      } catch (ReflectiveOperationException e) {
        throw new SQLException("This " + type.getName() + " is too old: it has no " + method, e);
      }
    }

    boolean has(String field) {
      try {
        Field unusedField = type.getDeclaredField(field);
        return true;
      } catch (NoSuchFieldException e) {
        return false;
      }
    }

    /** Reads state for which the driver has no accessor. */
    Object field(String name) throws SQLException {
      try {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(target);
      } catch (ReflectiveOperationException e) {
        throw new SQLException(
            "This " + type.getName() + " is not supported: it has no " + name, e);
      }
    }
  }
}
