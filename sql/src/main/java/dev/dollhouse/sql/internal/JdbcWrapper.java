package dev.dollhouse.sql.internal;

import java.sql.SQLException;
import java.sql.Wrapper;

/**
 * The base of the wrappers around JDBC's objects. A subclass implements only the methods that it
 * watches, and a {@link WrapperFactory} generates the rest.
 *
 * <p>The wrappers are public because libraries call JDBC's methods by reflection on an object's
 * class.
 */
public abstract class JdbcWrapper<T extends Wrapper> implements Wrapper, Watched {
  final T target;

  JdbcWrapper(T target) {
    this.target = target;
  }

  @Override
  public final <U> U unwrap(Class<U> type) throws SQLException {
    return type.isInstance(this) ? type.cast(this) : unwrapTarget(type);
  }

  /** Gives the application one of the driver's own objects. */
  <U> U unwrapTarget(Class<U> type) throws SQLException {
    return target.unwrap(type);
  }

  @Override
  public final boolean isWrapperFor(Class<?> type) throws SQLException {
    return type.isInstance(this) || target.isWrapperFor(type);
  }

  @Override
  public final String toString() {
    return target.toString();
  }
}
