package dev.dollhouse.internal.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.CacheKeyed;
import dev.dollhouse.internal.read.Operation.Kind;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.store.Input;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.stereotype.Component;

/** Which reads a hit repeats. */
class SkipRulesTest {
  private static final List<Input> SHARED = List.of();
  private static final List<Input> PERSONAL = List.of(Input.USER);

  private final Bench bench = new Bench();

  @AfterEach
  void close() {
    bench.close();
  }

  record Plain(String name) {}

  record Model(Object cacheId, Object cacheVersion) implements CacheKeyed {}

  @Component
  static class Catalog {}

  @Component
  @org.springframework.context.annotation.Scope("session")
  static class Cart {}

  static Stream<Arguments> table() {
    var bean = new Bench.Bean("@shop", false);
    var scoped = new Bench.Bean("@shop", true);
    return Stream.of(
        Arguments.of(new Plain("Tea"), Kind.CODE, SHARED, "", Origin.REPEATED),
        Arguments.of(new Plain("Tea"), Kind.CODE, PERSONAL, "", Origin.REPEATED),
        Arguments.of(new Plain("Tea"), Kind.CODE, SHARED, "x", Origin.IGNORED),
        Arguments.of(new Model(1, 1), Kind.CODE, SHARED, "", Origin.MODEL),
        Arguments.of("text", Kind.FUNCTION, SHARED, "", Origin.COMPUTED),
        Arguments.of(bean, Kind.CLOCK, SHARED, "", Origin.CLOCK),
        Arguments.of(bean, Kind.CODE, SHARED, "", Origin.REPEATED),
        Arguments.of(bean, Kind.CODE, SHARED, "other", Origin.REPEATED),
        Arguments.of(bean, Kind.CODE, SHARED, "@shop", Origin.IGNORED),
        Arguments.of(bean, Kind.CODE, SHARED, "shop", Origin.IGNORED),
        Arguments.of(bean, Kind.CODE, PERSONAL, "", Origin.SKIPPED),
        Arguments.of(scoped, Kind.CODE, SHARED, "*", Origin.REPEATED),
        Arguments.of(scoped, Kind.CODE, PERSONAL, "", Origin.REPEATED),
        Arguments.of(new Catalog(), Kind.CODE, SHARED, "", Origin.REPEATED),
        Arguments.of(new Catalog(), Kind.CODE, SHARED, "Catalog", Origin.IGNORED),
        Arguments.of(new Catalog(), Kind.CODE, PERSONAL, "", Origin.SKIPPED),
        Arguments.of(new Cart(), Kind.CODE, SHARED, "x", Origin.REPEATED),
        Arguments.of(new Cart(), Kind.CODE, PERSONAL, "", Origin.REPEATED));
  }

  @ParameterizedTest
  @MethodSource("table")
  void aHitMakesOnlyTheReadsThatAreRepeated(
      Object target, Kind kind, List<Input> vary, String ignore, Origin expected) {
    Block block = ignore.isEmpty() ? bench.block("b", vary) : bench.block("b", vary, ignore);
    var read = new Bench.Op("read", kind, arguments -> "result");
    Bench.Body body =
        use -> {
          Result result =
              use.reads.call(
                  read, target instanceof Bench.Bean bean ? use.bean(bean) : use.variable("x"));
          assertThat(result.origin()).isEqualTo(expected);
          return use.show(result);
        };

    bench.request(block, Map.of("x", target), body);
    bench.request(block, Map.of("x", target), body);

    assertThat(bench.renders).hasValue(1);
    assertThat(read.calls).hasValue(expected == Origin.REPEATED ? 2 : 1);
  }

  @Test
  void aSkippedCallIsKeyedByItsArguments() {
    Block block = bench.block("b", SHARED, "shop");
    Bench.Op find = Bench.code("find", arguments -> "page " + arguments[1]);
    Bench.Body body =
        use -> use.show(find, use.bean(new Bench.Bean("@shop", false)), use.variable("n"));

    assertThat(Stream.of(1, 2, 1).map(n -> bench.request(block, Map.of("n", n), body)))
        .containsExactly("page 1", "page 2", "page 1");
    assertThat(find.calls).hasValue(2);
  }
}
