package dev.dollhouse.spring;

import dev.dollhouse.Codec;
import java.lang.reflect.Type;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectMapper;

/**
 * Codecs that store values as JSON with Jackson 3, which comes with Boot 4. Each request gets its
 * own copy of a value. For Jackson 2, use {@link Jackson2Codec}.
 */
public final class JacksonCodec {
  private JacksonCodec() {}

  /** Returns a codec for the values of a class. */
  public static <V> Codec<V> of(ObjectMapper mapper, Class<V> type) {
    return codec(mapper, type);
  }

  /** Returns a codec for the values of a generic type, such as {@code List<Product>}. */
  public static <V> Codec<V> of(ObjectMapper mapper, TypeReference<V> type) {
    return codec(mapper, type.getType());
  }

  private static <V> Codec<V> codec(ObjectMapper mapper, Type type) {
    var full = mapper.constructType(type);
    return new JsonCodec<V>(
        type, mapper.writerFor(full)::writeValueAsBytes, mapper.readerFor(full)::readValue);
  }
}
