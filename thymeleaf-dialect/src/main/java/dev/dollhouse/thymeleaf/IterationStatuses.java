package dev.dollhouse.thymeleaf;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.engine.IterationStatusVar;

/**
 * Creates instances of Thymeleaf's {@link IterationStatusVar} by reflection, since it has no public
 * way to do so. The body of an {@link EnclosingLoop} needs the real class, because it may pass the
 * status to a method that declares it.
 */
final class IterationStatuses {
  private static final Constructor<IterationStatusVar> CONSTRUCTOR;
  private static final Field INDEX;
  private static final Field SIZE;
  private static final Field CURRENT;

  static {
    try {
      CONSTRUCTOR = IterationStatusVar.class.getDeclaredConstructor();
      INDEX = IterationStatusVar.class.getDeclaredField("index");
      SIZE = IterationStatusVar.class.getDeclaredField("size");
      CURRENT = IterationStatusVar.class.getDeclaredField("current");
      AccessibleObject.setAccessible(
          new AccessibleObject[] {CONSTRUCTOR, INDEX, SIZE, CURRENT}, true);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Dollhouse needs Thymeleaf 3.1.", e);
    }
  }

  private IterationStatuses() {}

  static IterationStatusVar of(int index, int size, @Nullable Object current) {
    try {
      IterationStatusVar status = CONSTRUCTOR.newInstance();
      INDEX.setInt(status, index);
      SIZE.set(status, size);
      CURRENT.set(status, current);
      return status;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Dollhouse needs Thymeleaf 3.1.", e);
    }
  }
}
