package dev.dollhouse.internal.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.read.Result;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Key, look up, render, store. */
class BlockTest {
  private static final CacheFixture.Bean SHOP = new CacheFixture.Bean("@shop", false);

  private final CacheFixture fixture = new CacheFixture();

  @AfterEach
  void close() {
    fixture.close();
  }

  @Test
  void aHitNeedsTheSameResultsAndNothingElse() {
    Block block = fixture.block("card");
    CacheFixture.Body body = use -> use.show(use.variable("name"));

    assertThat(fixture.request(block, Map.of("name", "Tea", "views", 1), body)).isEqualTo("Tea");
    assertThat(fixture.request(block, Map.of("name", "Chai", "views", 2), body)).isEqualTo("Chai");
    assertThat(fixture.request(block, Map.of("name", "Tea", "views", 3), body)).isEqualTo("Tea");
    assertThat(fixture.renders).hasValue(2);
  }

  @Test
  void aCallIsMadeOnceInEachRequestWhetherItHitsOrMisses() {
    Block block = fixture.block("cart");
    Iterator<Integer> counts = List.of(0, 0, 1, 1).iterator();
    CacheFixture.Op count = CacheFixture.code("count", arguments -> counts.next());

    assertThat(
            Stream.generate(
                    () -> fixture.request(block, Map.of(), use -> use.show(count, use.bean(SHOP))))
                .limit(4))
        .containsExactly("0", "0", "1", "1");
    assertThat(fixture.renders).hasValue(2);
  }

  @Test
  void aCallThatThrowsInTheLookupIsNotMadeAgainByTheRender() {
    Block block = fixture.block("cart");
    Iterator<Integer> counts = List.of(0).iterator();
    CacheFixture.Op count = CacheFixture.code("count", arguments -> counts.next());
    CacheFixture.Body body = use -> use.show(count, use.bean(SHOP));
    fixture.request(block, Map.of(), body);

    assertThatThrownBy(() -> fixture.request(block, Map.of(), body))
        .isInstanceOf(NoSuchElementException.class);
    assertThat(count.calls).hasValue(2);
  }

  /**
   * A boolean is an outcome, which forks the tree. A text only steers, and the tree cannot see how.
   */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aGuardedCallIsMadeOnlyForThoseWhoPassTheGuard(boolean byText) {
    Block block = fixture.block("menu");
    CacheFixture.Op secret = CacheFixture.code("secret", arguments -> "keys");
    Object admin = byText ? "admin" : true;
    CacheFixture.Body body =
        use -> {
          Result role = use.variable("role");
          use.reads.test(role);
          return admin.equals(role.value()) ? use.show(secret, use.bean(SHOP)) : "none";
        };

    for (int round = 1; round <= 2; round++) {
      assertThat(fixture.request(block, Map.of("role", admin), body)).isEqualTo("keys");
      assertThat(fixture.request(block, Map.of("role", byText ? "guest" : false), body))
          .isEqualTo("none");
      assertThat(secret.calls).hasValue(round);
    }
    assertThat(fixture.renders).hasValue(2);
  }

  @Test
  void anOuterBlockRepeatsTheReadsOfAnInnerHit() {
    Block inner = fixture.block("price");
    Block outer = fixture.block("card");
    var price = new AtomicInteger(12);
    CacheFixture.Op lookUp = CacheFixture.code("price", arguments -> price.get());
    CacheFixture.Body ofInner = use -> use.show(lookUp, use.bean(SHOP));
    CacheFixture.Body ofOuter = use -> "Tea " + use.include(inner, ofInner);
    fixture.request(inner, Map.of(), ofInner);

    assertThat(fixture.request(outer, Map.of(), ofOuter)).isEqualTo("Tea 12");
    assertThat(fixture.request(outer, Map.of(), ofOuter)).isEqualTo("Tea 12");
    assertThat(fixture.renders).hasValue(2);
    price.set(14);
    assertThat(fixture.request(outer, Map.of(), ofOuter)).isEqualTo("Tea 14");
    assertThat(lookUp.calls).hasValue(4);
  }

  @Test
  void aPurgeOfAnInnerBlockEndsTheOuter() {
    CacheFixture.Body body = use -> use.include(fixture.block("inner"), inside -> "text");
    fixture.request(fixture.block("outer"), Map.of(), body);
    fixture.cache.invalidate("inner");
    fixture.request(fixture.block("outer"), Map.of(), body);

    assertThat(fixture.renders).hasValue(4);
  }

  @ParameterizedTest
  @CsvSource({"true, 2", "false, 4"})
  void aRefusalReachesTheOuterBlockUnlessItIsAlone(boolean alone, int renders) {
    var why = new NotCached.SideEffect("it sets `x`", "Set it before the block.");
    CacheFixture.Body refused =
        use -> {
          if (alone) {
            use.recorder.refuseAlone(why);
          } else {
            use.recorder.refuse(why);
          }
          return "text";
        };
    for (int i = 0; i < 2; i++) {
      fixture.request(
          fixture.block("outer"), Map.of(), use -> use.include(fixture.block("inner"), refused));
    }

    assertThat(fixture.renders).hasValue(renders);
  }

  @Test
  void aRequestWaitsForTheOneThatIsRenderingItsKey() throws Exception {
    Block block = fixture.block("slow");
    var second = new FutureTask<>(() -> fixture.request(block, Map.of(), use -> "second"));

    fixture.request(
        block,
        Map.of(),
        use -> {
          var thread = new Thread(second);
          thread.start();
          while (thread.getState() != Thread.State.TIMED_WAITING && !second.isDone()) {
            Thread.onSpinWait();
          }
          return "first";
        });

    assertThat(second.get()).isEqualTo("first");
  }

  @Test
  void aRequestDoesNotWaitIfThatWouldDeadlock() {
    var one = new RequestState(fixture.engine, null);
    var other = new RequestState(fixture.engine, null);
    var ofOne = new SingleFlight.Flight(Key.digestOf(List.of("a")), one, fixture.block("a"));
    var ofOther = new SingleFlight.Flight(Key.digestOf(List.of("b")), other, fixture.block("b"));
    fixture.engine.singleFlight.complete(ofOther);
    other.waitingFor = ofOne;

    assertThat(ofOther.await(one)).isFalse();
    other.waitingFor = null;
    assertThat(ofOther.await(one)).isTrue();
  }
}
