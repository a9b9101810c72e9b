package dev.dollhouse.hibernate;

import java.lang.reflect.Method;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.event.spi.AbstractEvent;
import org.jspecify.annotations.Nullable;

/** Reads the session of an event, whose getter has another return type in Hibernate 6 than in 7. */
final class Events {
  private static final Method GET_SESSION = getter();

  private Events() {}

  private static Method getter() {
    try {
      return AbstractEvent.class.getMethod("getSession");
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(
          "dollhouse-hibernate does not know this Hibernate. Use version 6.6 or 7.", e);
    }
  }

  static @Nullable SharedSessionContractImplementor sessionOf(AbstractEvent event) {
    try {
      return (SharedSessionContractImplementor) GET_SESSION.invoke(event);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
