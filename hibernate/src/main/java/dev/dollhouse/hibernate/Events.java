package dev.dollhouse.hibernate;

import java.lang.reflect.Method;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.event.spi.AbstractEvent;
import org.hibernate.event.spi.PostLoadEvent;
import org.jspecify.annotations.Nullable;

/** Reads the session of an event, whose getter has another return type in Hibernate 6 than in 7. */
final class Events {
  private static final Method OF_WRITE = getter(AbstractEvent.class);

  /** In Hibernate 7 this event has another superclass. */
  private static final Method OF_LOAD = getter(PostLoadEvent.class);

  private Events() {}

  private static Method getter(Class<?> event) {
    try {
      return event.getMethod("getSession");
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(
          "dollhouse-hibernate does not know this Hibernate. Use version 6.6 or 7.", e);
    }
  }

  static @Nullable SharedSessionContractImplementor sessionOf(AbstractEvent event) {
    return call(OF_WRITE, event);
  }

  static @Nullable SharedSessionContractImplementor sessionOf(PostLoadEvent event) {
    return call(OF_LOAD, event);
  }

  private static @Nullable SharedSessionContractImplementor call(Method getter, Object event) {
    try {
      return (SharedSessionContractImplementor) getter.invoke(event);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
