package dev.dollhouse.spring;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.dollhouse.Codec;
import java.lang.reflect.Type;

/** Keeps values as JSON through Jackson 2, which Boot 3 brings. Each request gets its own copy. */
public final class Jackson2Codec {
  private Jackson2Codec() {}

  public static <V> Codec<V> of(ObjectMapper mapper, Class<V> type) {
    return codec(mapper, type);
  }

  public static <V> Codec<V> of(ObjectMapper mapper, TypeReference<V> type) {
    return codec(mapper, type.getType());
  }

  private static <V> Codec<V> codec(ObjectMapper mapper, Type type) {
    var full = mapper.constructType(type);
    return new JsonCodec<V>(
        type, mapper.writerFor(full)::writeValueAsBytes, mapper.readerFor(full)::readValue);
  }
}
