package dev.dollhouse.internal.context;

import java.lang.reflect.Method;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads what tells apart two users of one name: the issuer, registration, tenant or id that their
 * principals hold. It goes by the names of getters and claims, so it needs none of the libraries.
 */
public final class UserOrigins {
  private static final Set<String> GETTERS =
      Set.of(
          "getAuthorizedClientRegistrationId",
          "getRelyingPartyRegistrationId",
          "getIssuer",
          "getRealm",
          "getTenant",
          "getTenantId",
          "getId",
          "getUserId",
          "tenant",
          "tenantId",
          "id",
          "userId");
  private static final Set<String> CLAIM_GETTERS = Set.of("getAttributes", "getClaims");
  private static final List<String> CLAIMS = List.of("iss", "tid", "tenant", "tenant_id");

  /**
   * The getters to call on each class. They are JDK objects, so they do not keep Dollhouse's class
   * loader alive.
   */
  private static final ClassValue<List<Method>> METHODS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          List<Method> methods =
              Stream.of(type.getMethods())
                  .filter(method -> method.getParameterCount() == 0 && !method.isBridge())
                  .filter(
                      method ->
                          GETTERS.contains(method.getName())
                              || CLAIM_GETTERS.contains(method.getName()))
                  .filter(Method::trySetAccessible)
                  .sorted(Comparator.comparing(Method::getName))
                  .toList();
          // A token's id differs for each token of one user, so it is left out.
          boolean isToken = methods.stream().anyMatch(each -> each.getName().equals("getIssuer"));
          return methods.stream()
              .filter(method -> !(isToken && method.getName().equals("getId")))
              .toList();
        }
      };

  private UserOrigins() {}

  /** Returns names and values in turn, all as text. */
  public static List<String> of(@Nullable Object principal) {
    if (principal == null) {
      return List.of();
    }
    List<String> origin = new ArrayList<>(0);
    for (Method method : METHODS.get(principal.getClass())) {
      Object value = call(method, principal);
      if (value instanceof Map<?, ?> claims) {
        CLAIMS.forEach(claim -> add(origin, claim, claims.get(claim)));
      } else {
        add(origin, method.getName(), value);
      }
    }
    return origin;
  }

  private static void add(List<String> origin, String name, @Nullable Object value) {
    if (value instanceof CharSequence
        || value instanceof Number
        || value instanceof UUID
        || value instanceof Enum
        || value instanceof URL
        || value instanceof URI) {
      origin.add(name);
      origin.add(value.toString());
    } else if (value != null && !name.contains(".")) {
      // A tenant that is an object counts by its own id.
      for (Method method : METHODS.get(value.getClass())) {
        if (method.getName().equals("getId") || method.getName().equals("id")) {
          add(origin, name + ".id", call(method, value));
        }
      }
    }
  }

  private static @Nullable Object call(Method getter, Object owner) {
    try {
      return getter.invoke(owner);
    } catch (ReflectiveOperationException e) {
      // Spring's getIssuer() throws for an issuer that is no URL, which the claims still give.
      return null;
    }
  }
}
