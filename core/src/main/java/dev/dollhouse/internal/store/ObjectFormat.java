package dev.dollhouse.internal.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Primitives;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Encodes plain data as bytes: {@linkplain PlainValues plain values}, lists, sets, enums, classes,
 * and Dollhouse's own records. A repeated text or record takes only a byte or two.
 *
 * <p>The bytes name classes, so only nodes of the same release can read them.
 */
public final class ObjectFormat {
  private static final String OWN_PACKAGE = "dev.dollhouse.";

  /**
   * The number that starts each kind of value. {@link #REPEAT} plus n refers to the nth earlier
   * value.
   */
  private static final int PLAIN = 0;

  private static final int LONG = 1;
  private static final int LIST = 2;
  private static final int SET = 3;
  private static final int CLASS = 4;
  private static final int ENUM = 5;
  private static final int RECORD = 6;
  private static final int REPEAT = 7;

  private static final LoadingCache<Class<?>, RecordType> RECORDS =
      Caffeine.newBuilder().executor(Runnable::run).build(RecordType::of);

  private ObjectFormat() {}

  private record RecordType(Constructor<?> constructor, List<Method> accessors) {
    static RecordType of(Class<?> type) throws NoSuchMethodException {
      List<Method> accessors =
          Arrays.stream(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
      Constructor<?> constructor =
          type.getDeclaredConstructor(
              accessors.stream().map(Method::getReturnType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      accessors.forEach(accessor -> accessor.setAccessible(true));
      return new RecordType(constructor, accessors);
    }
  }

  /**
   * Encodes a value.
   *
   * @param replace is applied to each object in the value, and returns what to write in its place
   * @throws IllegalArgumentException if the value holds anything but plain data
   */
  public static byte[] encode(Object value, UnaryOperator<Object> replace) {
    var encoder = new Encoder(replace);
    try {
      encoder.put(value);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(e);
    }
    return encoder.out.toByteArray();
  }

  /**
   * Decodes a value. It throws if the bytes are damaged, or name a class that this node lacks.
   *
   * @param restore is applied to each decoded record, and returns what to use in its place
   */
  public static Object decode(ByteBuffer bytes, UnaryOperator<Object> restore) {
    return requireNonNull(new Decoder(bytes, restore).next());
  }

  /** Finds a class of the engine or the application by its name, and does not initialize it. */
  public static Class<?> classNamed(String name) throws ClassNotFoundException {
    for (Class<?> primitive : Primitives.allPrimitiveTypes()) {
      if (primitive.getName().equals(name)) {
        return primitive;
      }
    }
    return Class.forName(
        name,
        false,
        name.startsWith(OWN_PACKAGE + "internal.")
            ? ObjectFormat.class.getClassLoader()
            : Thread.currentThread().getContextClassLoader());
  }

  private static boolean isOwnRecord(Class<?> type) {
    return type.isRecord() && type.getName().startsWith(OWN_PACKAGE);
  }

  private static final class Encoder {
    final ByteArrayDataOutput out = ByteStreams.newDataOutput();
    private final UnaryOperator<Object> replace;
    private final Map<Object, Integer> numbers = new HashMap<>();

    Encoder(UnaryOperator<Object> replace) {
      this.replace = replace;
    }

    void put(@Nullable Object given) throws ReflectiveOperationException {
      Object value = given == null ? null : replace.apply(given);
      Integer number = value == null || value instanceof Collection ? null : numbers.get(value);
      if (number != null) {
        WireFormat.putCount(out, REPEAT + number);
      } else if (value instanceof Long word) {
        out.writeByte(LONG);
        out.writeLong(word);
      } else if (value instanceof List || value instanceof Set) {
        out.writeByte(value instanceof List ? LIST : SET);
        WireFormat.putCount(out, ((Collection<?>) value).size());
        for (Object item : (Collection<?>) value) {
          put(item);
        }
      } else {
        putNumbered(value);
        // Null takes a number too, so that the decoder need not tell it apart.
        numbers.put(value == null ? new Object() : value, numbers.size());
      }
    }

    private void putNumbered(@Nullable Object value) throws ReflectiveOperationException {
      if (value == null || PlainValues.isPlain(value)) {
        out.writeByte(PLAIN);
        PlainValues.put(out, value);
      } else if (value instanceof Class<?> type) {
        out.writeByte(CLASS);
        WireFormat.putText(out, type.getName());
      } else if (value instanceof Enum<?> constant) {
        out.writeByte(ENUM);
        put(constant.getDeclaringClass());
        WireFormat.putText(out, constant.name());
      } else {
        checkArgument(isOwnRecord(value.getClass()), "A %s is not plain data.", value.getClass());
        out.writeByte(RECORD);
        put(value.getClass());
        for (Method accessor : RECORDS.get(value.getClass()).accessors) {
          put(accessor.invoke(value));
        }
      }
    }
  }

  private static final class Decoder {
    private final ByteBuffer in;
    private final UnaryOperator<Object> restore;
    private final List<@Nullable Object> numbered = new ArrayList<>();

    Decoder(ByteBuffer in, UnaryOperator<Object> restore) {
      this.in = in;
      this.restore = restore;
    }

    @Nullable Object next() {
      int kind = WireFormat.number(in);
      if (kind >= REPEAT) {
        return numbered.get(kind - REPEAT);
      } else if (kind == LONG) {
        return in.getLong();
      } else if (kind == LIST || kind == SET) {
        List<@Nullable Object> items = Arrays.asList(next(WireFormat.count(in)));
        return kind == LIST ? items : new LinkedHashSet<>(items);
      }
      try {
        Object value = nextNumbered(kind);
        numbered.add(value);
        return value;
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException(e);
      }
    }

    private @Nullable Object[] next(int count) {
      @Nullable Object[] values = new Object[count];
      for (int i = 0; i < count; i++) {
        values[i] = next();
      }
      return values;
    }

    private @Nullable Object nextNumbered(int kind) throws ReflectiveOperationException {
      if (kind == PLAIN) {
        return PlainValues.read(in);
      } else if (kind == CLASS) {
        return classNamed(WireFormat.text(in));
      }
      var type = (Class<?>) requireNonNull(next());
      if (kind == ENUM) {
        String name = WireFormat.text(in);
        return Arrays.stream((Enum<?>[]) type.getEnumConstants())
            .filter(constant -> constant.name().equals(name))
            .findFirst()
            .orElseThrow();
      }
      checkArgument(isOwnRecord(type), "A %s is not plain data.", type);
      RecordType record = RECORDS.get(type);
      return restore.apply(record.constructor.newInstance(next(record.accessors.size())));
    }
  }
}
