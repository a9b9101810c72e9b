package dev.dollhouse.demo.server;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * JDK 17 holds on to the last record class whose {@code equals}, {@code hashCode} or {@code
 * toString} it linked, and so to that class's loader, until it links another. That cannot pile up
 * over redeploys, but would hide a leak that does.
 */
final class RecordMethodCache {
  private record Filler(String text) {}

  private RecordMethodCache() {}

  static void evict() {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    try {
      MethodHandle text = lookup.findGetter(Filler.class, "text", String.class);
      for (String method : List.of("equals", "hashCode", "toString")) {
        ObjectMethods.bootstrap(lookup, method, MethodHandle.class, Filler.class, "text", text);
      }
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }
}
