package dev.dollhouse.spring;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.dollhouse.Codec;
import java.lang.reflect.Type;

/**
 * Codecs that store values as JSON with Jackson 2, which comes with Boot 3. Each request gets its
 * own copy of a value. For Jackson 3, use {@link JacksonCodec}.
 */
public final class Jackson2Codec {
  private Jackson2Codec() {}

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
