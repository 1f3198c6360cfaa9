package dev.askjdbc;

import dev.askjdbc.agent.call.outcome.AskException;
import dev.askjdbc.agent.call.outcome.Failure;
import dev.askjdbc.agent.call.settings.PlanSettings;
import dev.askjdbc.agent.call.settings.Settings;
import dev.askjdbc.driver.jdbc.ConnectionUrl;
import dev.askjdbc.driver.jdbc.ConnectionWrapper;
import dev.askjdbc.driver.jdbc.WrappedSource;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;

/**
 * Adds ASK to the connections of an existing {@link DataSource}, such as a pool. Its connections
 * serve many people, so {@code ask.conversation} is {@code off} unless it is set.
 *
 * <p>While an ASK waits for the model, its connection goes back to the pool, unless the caller has
 * a transaction open or may have changed the session.
 */
public final class AskDataSource implements DataSource {
  private final DataSource real;
  private final WrappedSource source;
  private final Settings settings;

  /**
   * Wraps a data source, with settings from the environment.
   *
   * @throws SQLException with state 38A07 if a setting is not valid
   */
  public AskDataSource(DataSource real) throws SQLException {
    this(real, new Properties());
  }

  /**
   * Wraps a data source.
   *
   * @param settings such as {@code ask.model.url}, which are copied and win over the environment
   * @throws SQLException with state 38A07 if a setting is unknown or not valid
   */
  public AskDataSource(DataSource real, Properties settings) throws SQLException {
    ConnectionUrl address = new ConnectionUrl(ConnectionUrl.PREFIX, settings);
    try {
      if (!address.realProperties().isEmpty()) {
        throw Failure.BAD_INPUT.because(
            "AskDataSource takes only settings that start with ask., not %s. Give the others to the real DataSource."
                .formatted(address.realProperties().keySet()));
      }
      Settings given = address.settings();
      this.settings =
          given.isSet(PlanSettings.CONVERSATION)
              ? given
              : given.with(PlanSettings.CONVERSATION, "off");
    } catch (AskException e) {
      throw e.toSqlException();
    }
    this.real = real;
    this.source = new WrappedSource(real);
  }

  @Override
  public Connection getConnection() throws SQLException {
    return new ConnectionWrapper(source.lease(real::getConnection), settings);
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    return new ConnectionWrapper(source.lease(() -> real.getConnection(user, password)), settings);
  }

  @Override
  public PrintWriter getLogWriter() throws SQLException {
    return real.getLogWriter();
  }

  @Override
  public void setLogWriter(PrintWriter writer) throws SQLException {
    real.setLogWriter(writer);
  }

  @Override
  public int getLoginTimeout() throws SQLException {
    return real.getLoginTimeout();
  }

  @Override
  public void setLoginTimeout(int seconds) throws SQLException {
    real.setLoginTimeout(seconds);
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return real.getParentLogger();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (type.isInstance(this)) {
      return type.cast(this);
    }
    return type.isInstance(real) ? type.cast(real) : real.unwrap(type);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this) || type.isInstance(real) || real.isWrapperFor(type);
  }
}
