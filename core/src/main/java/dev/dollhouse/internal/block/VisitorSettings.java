package dev.dollhouse.internal.block;

import dev.dollhouse.internal.key.Names;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How the application tells its visitors apart.
 *
 * @param roles the application's role names, since Servlet cannot list them
 * @param guestCookies names of harmless cookies beyond the built-in ones; may end in {@code *}
 * @param guestSessionAttributes the same, for session attributes
 * @param guestIgnore what guest pages leave out, as in {@code header:x-trace}
 */
public record VisitorSettings(
    @Nullable Function<RequestState, @Nullable Object> userResolver,
    @Nullable Function<RequestState, @Nullable Collection<String>> roleResolver,
    List<String> roles,
    List<String> guestCookies,
    List<String> guestSessionAttributes,
    List<String> guestIgnore) {
  /**
   * Tells whether {@code dollhouse.guest.ignore} lists a part of the request.
   *
   * @param kind a prefix such as {@code header:}
   */
  public boolean ignores(String kind, String name) {
    return !guestIgnore.isEmpty() && Names.matches(guestIgnore, kind + name);
  }
}
