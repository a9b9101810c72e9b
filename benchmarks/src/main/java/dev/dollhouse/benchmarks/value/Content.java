package dev.dollhouse.benchmarks.value;

import dev.dollhouse.Codec;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** What each key holds, and what a caller does with it. */
public enum Content {
  SMALL_TEXT("a small text", Kind.text(100)),
  LARGE_TEXT("1 MB of text", Kind.text(1 << 20)),
  BYTES("1 MB of bytes", Kind.bytes(bytes -> bytes.length)),
  COPIED_BYTES("1 MB of bytes that the caller copies", Kind.bytes(bytes -> bytes.clone().length)),
  IDS("a page of 100000 ids", Kind.ids(100_000));

  final String label;

  @SuppressWarnings("ImmutableEnumChecker") // Its functions have no state.
  final Kind<?> kind;

  Content(String label, Kind<?> kind) {
    this.label = label;
    this.kind = kind;
  }

  record Kind<V>(Codec<V> codec, Supplier<V> source, ToLongFunction<V> use) {
    private static final int PAGE = 20;

    static Kind<String> text(int length) {
      return new Kind<>(Codec.text(), () -> "x".repeat(length), String::length);
    }

    static Kind<byte[]> bytes(ToLongFunction<byte[]> use) {
      return new Kind<>(Codec.bytes(), () -> new byte[1 << 20], use);
    }

    static Kind<List<Long>> ids(int count) {
      return new Kind<>(
          Codec.ids(), () -> LongStream.range(0, count).boxed().toList(), Kind::sumOfPage);
    }

    private static long sumOfPage(List<Long> ids) {
      int first = ids.size() / 2;
      long sum = 0;
      for (long id : ids.subList(first, first + PAGE)) {
        sum += id;
      }
      return sum;
    }
  }
}
