package dev.askjdbc.driver;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Properties;
import java.util.Set;

/** A make-believe JDBC driver, whose objects note each call and return a made-up value. */
public final class Recorder {
  /** One call that arrived, and what it returned. */
  public record Arrival(Method method, List<Object> arguments, Object result) {}

  private final String product;
  private final List<Arrival> arrivals = new ArrayList<>();
  private final Set<Object> made = Collections.newSetFromMap(new IdentityHashMap<>());
  private SQLException failure;

  /** Keeps the classes of its objects apart from those of our own proxies. */
  public interface Vendors {}

  public Recorder(String product) {
    this.product = product;
  }

  public <T> T make(Class<T> type) {
    Object object =
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {type, Vendors.class}, this::arrive);
    made.add(object);
    return type.cast(object);
  }

  public boolean made(Object object) {
    return made.contains(object);
  }

  /** The calls since this was last asked. */
  public List<Arrival> drain() {
    List<Arrival> all = List.copyOf(arrivals);
    arrivals.clear();
    return all;
  }

  /** Has every later call that can fail throw this. */
  public void failWith(SQLException exception) {
    failure = exception;
  }

  /** A value of a type, which differs from those with another number where it can. */
  public Object sample(Class<?> type, int number) {
    if (type.isInterface()) {
      return make(type);
    }
    if (type.isArray()) {
      return Array.newInstance(type.getComponentType(), number);
    }
    return switch (type.getSimpleName()) {
      case "boolean" -> true;
      case "byte" -> (byte) number;
      case "short" -> (short) number;
      case "int" -> number;
      case "long" -> (long) number;
      case "float" -> (float) number;
      case "double" -> (double) number;
      case "String", "Object" -> "text " + number;
      case "Class" -> Object.class;
      case "Properties" -> new Properties();
      default -> null;
    };
  }

  private Object arrive(Object proxy, Method method, Object[] arguments) throws SQLException {
    if (method.getDeclaringClass() == Object.class) {
      return switch (method.getName()) {
        case "equals" -> proxy == arguments[0];
        case "hashCode" -> System.identityHashCode(proxy);
        default -> "the real driver's text";
      };
    }
    if (failure != null && method.getExceptionTypes().length > 0) {
      throw failure;
    }
    if (method.getName().equals("isWrapperFor")) {
      return false;
    }
    Object result =
        method.getName().equals("getDatabaseProductName")
            ? product
            : sample(method.getReturnType(), 42);
    arrivals.add(
        new Arrival(method, arguments == null ? List.of() : Arrays.asList(arguments), result));
    return result;
  }
}
