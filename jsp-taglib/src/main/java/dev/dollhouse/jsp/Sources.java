package dev.dollhouse.jsp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.key.Key;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.descriptor.JspConfigDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One web application's JSP files: their digests, and what was compiled from them. */
final class Sources {
  static final String ATTRIBUTE = "dev.dollhouse.jsp.sources";

  private static final Duration JASPER_DEFAULT = Duration.ofSeconds(4);
  private static final int MAX_INCLUDES = 10_000;
  private static final Pattern REFERENCE =
      Pattern.compile(
          "(?:include\\s+file\\s*=\\s*[\"']|tagdir\\s*=\\s*[\"']|urn:jsptagdir:)([^\"']+)[\"']");

  private final ServletContext context;
  private final @Nullable Duration interval;
  private final Cache<String, Include> includes =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MAX_INCLUDES).build();
  private final Map<String, String> firstCompilations = new ConcurrentHashMap<>();
  private final ClassValue<CompiledPage> pages =
      new ClassValue<>() {
        @Override
        protected CompiledPage computeValue(Class<?> type) {
          return new CompiledPage(type, Sources.this);
        }
      };

  /**
   * Creates the sources of an application.
   *
   * @param interval how often the JSP engine looks for edits, or null if it never does
   */
  Sources(ServletContext context, @Nullable Duration interval) {
    this.context = context;
    this.interval = interval;
  }

  static @Nullable Sources of(ServletContext context) {
    return WatchedApplication.of(context) == null
        ? null
        : (Sources) context.getAttribute(ATTRIBUTE);
  }

  static @Nullable Duration checkInterval(@Nullable ServletRegistration jsp) {
    Map<String, String> options = jsp == null ? Map.of() : jsp.getInitParameters();
    boolean development =
        !"false".equalsIgnoreCase(options.getOrDefault("development", "").strip());
    Long seconds =
        Longs.tryParse(
            options
                .getOrDefault(development ? "modificationTestInterval" : "checkInterval", "")
                .strip());
    if (development) {
      return seconds == null ? JASPER_DEFAULT : Duration.ofSeconds(Math.max(0, seconds));
    }
    return seconds == null || seconds <= 0 ? null : Duration.ofSeconds(seconds);
  }

  /** Returns the page or tag file that a class, or one nested in it, was compiled from. */
  CompiledPage compiled(Class<?> type) {
    return pages.get(type.getNestHost());
  }

  /** Tells whether what is mapped to a path is code, rather than a file that is sent as it is. */
  boolean isServlet(String path) {
    return text(path) == null;
  }

  /** Returns a file's bytes as chars, which is enough to digest it and to find ASCII in it. */
  @Nullable String text(String path) {
    try (InputStream in = context.getResourceAsStream(path)) {
      return in == null ? null : new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Digests the files behind a class. A file may have been edited after its class was compiled, so
   * a second class with the same files is told apart from the first.
   */
  String digestOfCompiled(Class<?> type, String bytes, Set<String> paths) {
    // The class name keeps this digest different from an include's. Entries in the store show that
    // digest, and this one goes into the secret of published reads.
    String digest = type.getName() + digest(type.getName(), paths);
    return firstCompilations.computeIfAbsent(digest, unused -> bytes).equals(bytes)
        ? digest
        : digest + bytes;
  }

  private String digest(String salt, Collection<String> paths) {
    return Key.digestOf(
            paths.stream()
                .flatMap(path -> Stream.of(salt, path, String.valueOf(text(path))))
                .toList())
        .toString();
  }

  /** Makes a render depend on a page that it includes at run time. */
  void include(String path, RenderRecorder reads) {
    Include include = checked(path);
    reads.include(path, include.digest());
    Duration lag = lagOf(include);
    if (lag != null) {
      reads.expireWithin(lag);
    }
  }

  /**
   * Returns how long the JSP engine may still run the old version of an edited page, or null if it
   * runs the current version.
   */
  @Nullable Duration lagOf(Include include) {
    return interval != null
            && include.edited()
            && System.nanoTime() - include.since() < interval.toNanos()
        ? interval
        : null;
  }

  String digestOfInclude(String path) {
    return checked(path).digest();
  }

  /**
   * Returns a page's state, reading its files again once the check interval has passed. On a hit
   * the included page does not run, so the JSP engine would not notice an edit.
   */
  Include checked(String path) {
    Include known = includes.getIfPresent(path);
    long now = System.nanoTime();
    if (known != null && (interval == null || now - known.checked() < interval.toNanos())) {
      return known;
    }
    Set<String> paths = new TreeSet<>();
    collect(path, paths);
    preludes().forEach(prelude -> collect(prelude, paths));
    String digest = digest("", paths);
    Include latest =
        known != null && known.digest().equals(digest)
            ? new Include(digest, now, known.since(), known.edited(), known.locale())
            : new Include(
                digest, now, now, known != null, isServlet(path) ? null : localeUsesIn(paths));
    includes.put(path, latest);
    return latest;
  }

  /** Returns the files that {@code web.xml} puts before or after pages. */
  private Stream<String> preludes() {
    JspConfigDescriptor config = context.getJspConfigDescriptor();
    return config == null
        ? Stream.empty()
        : config.getJspPropertyGroups().stream()
            .flatMap(
                group ->
                    Stream.concat(
                        group.getIncludePreludes().stream(), group.getIncludeCodas().stream()));
  }

  private LocaleUses localeUsesIn(Set<String> paths) {
    return LocaleUses.in(
        Maps.toMap(paths, path -> requireNonNullElse(text(path), "")),
        context.getInitParameter("jakarta.servlet.jsp.jstl.fmt.localizationContext") != null);
  }

  /** Adds a file, what it includes statically, and the tag files that it could use. */
  private void collect(String path, Set<String> paths) {
    Set<String> children = context.getResourcePaths(path.endsWith("/") ? path : path + '/');
    if (children != null && !children.isEmpty()) {
      children.stream()
          .filter(child -> child.endsWith(".tag") || child.endsWith(".tagx"))
          .forEach(child -> collect(child, paths));
    } else if (paths.add(path)) {
      REFERENCE
          .matcher(requireNonNullElse(text(path), ""))
          .results()
          .forEach(found -> collect(resolve(path, found.group(1).strip()), paths));
    }
  }

  static String resolve(String from, String path) {
    return com.google.common.io.Files.simplifyPath(
        path.startsWith("/") ? path : from.substring(0, from.lastIndexOf('/') + 1) + path);
  }

  /**
   * A page's state at its last check. The times are those of {@link System#nanoTime}.
   *
   * @param checked when its files were last read
   * @param since when this digest was first seen
   * @param locale null if the page has no file
   */
  record Include(
      String digest, long checked, long since, boolean edited, @Nullable LocaleUses locale) {}
}
