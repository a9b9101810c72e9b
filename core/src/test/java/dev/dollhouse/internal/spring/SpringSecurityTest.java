package dev.dollhouse.internal.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;

class SpringSecurityTest {
  /** A principal as OpenID Connect gives one. */
  public record Claims(Map<String, Object> getClaims) {
    @Override
    public String toString() {
      return String.valueOf(getClaims.get("sub"));
    }
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void aReadOfTheUserIsSeenWhileAnotherCacheCloses() {
    FragmentCache other = cache();
    try (FragmentCache cache = cache()) {
      ValueCache<String, String> greeting =
          cache
              .values("greeting", Codec.text(), Duration.ofHours(1))
              .build(
                  key -> {
                    other.close();
                    return SecurityContextHolder.getContext().getAuthentication().getName();
                  });

      for (String name : List.of("ann", "bob")) {
        signIn(name);
        assertThat(greeting.get("")).isEqualTo(name);
      }
    }
  }

  @Test
  void aUserIsTheSameAfterANewSignInButNotFromAnotherIssuer() {
    Object north = signIn(new Claims(Map.of("sub", "42", "iss", "north", "iat", 1)));

    assertThat(signIn(new Claims(Map.of("sub", "42", "iss", "north", "iat", 2)))).isEqualTo(north);
    assertThat(signIn(new Claims(Map.of("sub", "42", "iss", "south")))).isNotEqualTo(north);
  }

  private static Object signIn(Object principal) {
    SecurityContextHolder.getContext()
        .setAuthentication(new TestingAuthenticationToken(principal, ""));
    return SpringSecurity.signIn();
  }

  private static FragmentCache cache() {
    return FragmentCache.builder(Map.of()).release("1").build();
  }
}
