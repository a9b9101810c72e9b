package dev.dollhouse.internal.context;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Collects what decides which rows a query sees on this thread: Hibernate's tenant and enabled
 * filters, and a routing data source's target.
 */
public final class Tenancy {
  private static final String FILTER = "filter ";

  /** Static, because Hibernate may start before or after a cache, and so cannot be tied to one. */
  private static final List<Source> SOURCES = new CopyOnWriteArrayList<>();

  private final SortedMap<String, List<Object>> parts = new TreeMap<>();
  private final boolean withFilters;

  /** Something that knows a part of the tenancy. */
  public interface Source {
    /** Adds the parts that hold on this thread now. */
    void addTo(Tenancy tenancy);
  }

  private Tenancy(boolean withFilters) {
    this.withFilters = withFilters;
  }

  public static void register(Source source) {
    SOURCES.add(source);
  }

  public static void unregister(Source source) {
    SOURCES.remove(source);
  }

  /** Tells whether any source has been registered. */
  public static boolean hasSources() {
    return !SOURCES.isEmpty();
  }

  /** Returns the parts by name, from the registered sources and one more, or null for none. */
  public static @Nullable Object read(Source more, boolean withFilters) {
    var tenancy = new Tenancy(withFilters);
    SOURCES.forEach(source -> source.addTo(tenancy));
    more.addTo(tenancy);
    return tenancy.parts.isEmpty() ? null : tenancy.parts;
  }

  /** Adds a tenant or the like. Null is none, and a repeat counts once. */
  public void add(String name, @Nullable Object value) {
    if (value != null) {
      List<Object> values = parts.computeIfAbsent(name, unused -> new ArrayList<>(1));
      if (!values.contains(value)) {
        values.add(value);
      }
    }
  }

  /** Adds an enabled filter, with its parameters by name. */
  public void addFilter(String name, SortedMap<String, ?> parameters) {
    if (withFilters) {
      add(FILTER + name, parameters);
    }
  }
}
