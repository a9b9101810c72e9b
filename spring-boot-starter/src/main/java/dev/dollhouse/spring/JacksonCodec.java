package dev.dollhouse.spring;

import dev.dollhouse.Codec;
import java.lang.reflect.Type;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectMapper;

/** Keeps values as JSON through Jackson 3, which Boot 4 brings. Each request gets its own copy. */
public final class JacksonCodec {
  private JacksonCodec() {}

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
