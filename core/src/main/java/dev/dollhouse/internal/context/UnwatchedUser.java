package dev.dollhouse.internal.context;

import dev.dollhouse.internal.block.Environment.Carrier;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.RequestState;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.shiro.subject.PrincipalCollection;
import org.apache.shiro.subject.Subject;
import org.apache.shiro.subject.support.SubjectThreadState;
import org.apache.shiro.util.ThreadContext;
import org.jspecify.annotations.Nullable;

/**
 * Finds the current user of Shiro, Sa-Token or CAS. Any code can ask those libraries for the user
 * without Dollhouse seeing it, so the user counts as one more thread-local.
 */
final class UnwatchedUser {
  private static final boolean SHIRO = Frameworks.has("org.apache.shiro.util.ThreadContext");

  /**
   * Whether Sa-Token or CAS is present. Their user is keyed by the request's principal or, without
   * one, its credentials.
   */
  private static final boolean OTHERS =
      Frameworks.has("cn.dev33.satoken.stp.StpUtil")
          || Frameworks.has("org.jasig.cas.client.util.AssertionHolder")
          || Frameworks.has("org.apereo.cas.client.util.AssertionHolder");

  static final boolean IS_POSSIBLE = SHIRO || OTHERS;

  private UnwatchedUser() {}

  /**
   * Returns null for a guest.
   *
   * @param inUnknownLibrary whether the application asks another library for the user
   */
  static @Nullable Object current(@Nullable RequestState state, boolean inUnknownLibrary) {
    Object subject = SHIRO ? Shiro.user() : null;
    if (subject != null || !(OTHERS || inUnknownLibrary) || state == null) {
      return subject;
    }
    Object user = state.user();
    return List.of().equals(user) ? null : user;
  }

  static Carrier carrier() {
    return SHIRO ? Shiro.carrier() : Carrier.NONE;
  }

  /** A class apart, since it needs Shiro. */
  private static final class Shiro {
    static @Nullable Object user() {
      Subject subject = ThreadContext.getSubject();
      PrincipalCollection principals = subject == null ? null : subject.getPrincipals();
      return subject == null || principals == null || principals.isEmpty()
          ? null
          : Arrays.asList(
              new TreeSet<>(principals.getRealmNames()),
              principals.asList(),
              subject.isAuthenticated());
    }

    static Carrier carrier() {
      Subject subject = ThreadContext.getSubject();
      if (subject == null) {
        return Carrier.NONE;
      }
      var state = new SubjectThreadState(subject);
      return new Carrier() {
        @Override
        public <T> T call(Supplier<T> work) {
          state.bind();
          try {
            return work.get();
          } finally {
            state.restore();
          }
        }
      };
    }
  }
}
