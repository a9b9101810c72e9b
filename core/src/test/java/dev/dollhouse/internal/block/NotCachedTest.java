package dev.dollhouse.internal.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.internal.store.Input;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NotCachedTest {
  private static NotCached opaque(Input.Kind kind, String name) {
    return NotCached.Opaque.of(new Input(kind, name), new Object());
  }

  @Test
  void anOpaqueVariableIsNamedWithItsClassAndItsFix() {
    NotCached why = opaque(Input.Kind.VARIABLE, "stats");

    assertThat(why.cause()).isEqualTo("`stats` (java.lang.Object) has no cache key");
    assertThat(why.fix()).contains("ignore=\"stats\"");
  }

  @ParameterizedTest
  @EnumSource(names = {"SESSION_ATTRIBUTE", "USER", "PRINCIPAL", "COOKIE"})
  void whatIsOneVisitorsOwnIsNeverToBeIgnored(Input.Kind kind) {
    assertThat(opaque(kind, "cart").fix()).isNotEmpty().doesNotContain("ignore");
  }

  @Test
  void aBindingResultGoesByItsFormObject() {
    assertThat(
            opaque(Input.Kind.VARIABLE, "org.springframework.validation.BindingResult.order")
                .cause())
        .isEqualTo("the form object `order` has errors or no cache key");
  }
}
