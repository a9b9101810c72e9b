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

  private final CacheFixture fixture = new CacheFixture();

  @AfterEach
  void close() {
    fixture.close();
  }

  record Plain(String name) {}

  record Model(Object cacheId, Object cacheVersion) implements CacheKeyed {}

  @Component
  static class Catalog {}

  @Component
  @org.springframework.context.annotation.Scope("session")
  static class Cart {}

  static Stream<Arguments> table() {
    var bean = new CacheFixture.Bean("@shop", false);
    var scoped = new CacheFixture.Bean("@shop", true);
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
    Block block = ignore.isEmpty() ? fixture.block("b", vary) : fixture.block("b", vary, ignore);
    var read = new CacheFixture.Op("read", kind, arguments -> "result");
    CacheFixture.Body body =
        use -> {
          Result result =
              use.reads.call(
                  read,
                  target instanceof CacheFixture.Bean bean ? use.bean(bean) : use.variable("x"));
          assertThat(result.origin()).isEqualTo(expected);
          return use.show(result);
        };

    fixture.request(block, Map.of("x", target), body);
    fixture.request(block, Map.of("x", target), body);

    assertThat(fixture.renders).hasValue(1);
    assertThat(read.calls).hasValue(expected == Origin.REPEATED ? 2 : 1);
  }

  @Test
  void aSkippedCallIsKeyedByItsArguments() {
    Block block = fixture.block("b", SHARED, "shop");
    CacheFixture.Op find = CacheFixture.code("find", arguments -> "page " + arguments[1]);
    CacheFixture.Body body =
        use -> use.show(find, use.bean(new CacheFixture.Bean("@shop", false)), use.variable("n"));

    assertThat(Stream.of(1, 2, 1).map(n -> fixture.request(block, Map.of("n", n), body)))
        .containsExactly("page 1", "page 2", "page 1");
    assertThat(find.calls).hasValue(2);
  }
}
