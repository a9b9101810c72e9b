package dev.dollhouse.spring;

import com.google.common.reflect.TypeToken;
import dev.dollhouse.Codec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;

/**
 * The codec behind {@link JacksonCodec} and {@link Jackson2Codec}. Its format lists the fields of
 * the value's classes, so that changing a class makes old entries miss. Jackson would otherwise
 * read an earlier release's JSON and leave a new field empty.
 */
final class JsonCodec<V> implements Codec<V> {
  /** One direction of the conversion. */
  interface Step<A, B> {
    B apply(A from) throws IOException;
  }

  private final String format;
  private final Step<V, byte[]> writer;
  private final Step<byte[], V> reader;

  JsonCodec(Type type, Step<V, byte[]> writer, Step<byte[], V> reader) {
    Set<String> fields = new TreeSet<>();
    collect(type, fields);
    this.format = "json " + type.getTypeName() + fields;
    this.writer = writer;
    this.reader = reader;
  }

  private static void collect(Type type, Set<String> fields) {
    if (type instanceof ParameterizedType generic) {
      Arrays.stream(generic.getActualTypeArguments())
          .forEach(argument -> collect(argument, fields));
    }
    TypeToken<?> token = TypeToken.of(type);
    TypeToken<?> element = token.getComponentType();
    if (element != null) {
      collect(element.getType(), fields);
    }
    for (Class<?> each = token.getRawType();
        each != null && !each.getName().matches("javax?\\..*");
        each = each.getSuperclass()) {
      for (Field field : each.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && fields.add(field.toGenericString())) {
          collect(field.getGenericType(), fields);
        }
      }
    }
  }

  @Override
  public byte[] encode(V value) {
    return run(writer, value);
  }

  @Override
  public V decode(byte[] bytes) {
    return run(reader, bytes);
  }

  private static <A, B> B run(Step<A, B> step, A from) {
    try {
      return step.apply(from);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String format() {
    return format;
  }
}
