package dev.dollhouse.internal.block;

import dev.dollhouse.internal.block.Environment.SignIn;
import dev.dollhouse.internal.store.Input;
import java.security.Principal;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Works out who is asking, as values for a key. */
final class CurrentUser {
  /** Opaque, so that a principal without a name is never cached. */
  private static final Object NAMELESS = new Object();

  private CurrentUser() {}

  /** Returns the resolver's user, the principal, or else what may identify the visitor. */
  static Object user(RequestState state, Engine engine) {
    VisitorSettings visitors = engine.settings().visitors();
    Object resolved = visitors.userResolver() == null ? null : visitors.userResolver().apply(state);
    if (resolved != null) {
      return resolved instanceof String name && name.isBlank()
          ? NAMELESS
          : List.of("resolved", resolved, engine.environment().originOf(null));
    }
    Object principal = principal(state, engine);
    WebRequest web = state.web();
    return principal != null ? principal : web == null ? List.of() : web.credentials(visitors);
  }

  /** Returns what the container and the security framework say, or null if nobody is signed in. */
  static @Nullable Object principal(RequestState state, Engine engine) {
    WebRequest web = state.web();
    Principal container = web == null ? null : web.principal();
    SignIn signIn = engine.environment().signIn();
    if (container == null && signIn == null) {
      return null;
    }
    return Arrays.asList(
        "principal",
        container == null ? null : name(container.getName()),
        signIn == null ? null : name(signIn.name()),
        signIn == null ? null : signIn.authorities(),
        signIn == null ? null : signIn.origin(),
        engine.environment().originOf(container));
  }

  private static Object name(@Nullable String name) {
    return name == null || name.isBlank() ? NAMELESS : name;
  }

  /** Returns the sorted role set, or the user where nothing can list roles. */
  static Object roles(RequestState state, Engine engine) {
    VisitorSettings visitors = engine.settings().visitors();
    if (visitors.roleResolver() != null) {
      Collection<String> roles = visitors.roleResolver().apply(state);
      return roles == null ? List.of() : new TreeSet<>(roles);
    }
    SignIn signIn = engine.environment().signIn();
    if (signIn != null) {
      return signIn.authorities();
    }
    if (!visitors.roles().isEmpty()) {
      return visitors.roles().stream()
          .filter(role -> Boolean.TRUE.equals(state.value(new Input(Input.Kind.ROLE, role))))
          .toList();
    }
    Object user = user(state, engine);
    if (!List.of().equals(user)) {
      engine.warnings.once(
          "vary=\"role\" is cached for each user because nothing lists the roles. Name them in the"
              + " dollhouse.roles setting, or register a roleResolver.");
    }
    return List.of(user);
  }
}
