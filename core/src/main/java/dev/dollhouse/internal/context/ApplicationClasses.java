package dev.dollhouse.internal.context;

import static dev.dollhouse.internal.key.Log.log;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Searches the application's own class files, without loading them.
 *
 * <p>A class is the application's if it shares a root package, such as {@code com.acme}, with a
 * class in a class folder, {@code WEB-INF/classes} or {@code BOOT-INF/classes}. So the jars of an
 * application's other modules count, and libraries do not.
 */
final class ApplicationClasses {
  /** Packages that many owners share, so that a root has one more segment. */
  private static final Set<String> SHARED_PACKAGES =
      Set.of(
          "com.gitee",
          "com.github",
          "com.google",
          "io.github",
          "org.apache",
          "org.eclipse",
          "org.springframework");

  /** The results of earlier searches. They hold only names, so they keep no class loader alive. */
  private static final Cache<ClassLoader, Map<List<String>, Set<String>>> RESULTS =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  private static final Cache<ClassLoader, Map<String, ClassSummary>> SUMMARIES =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  private ApplicationClasses() {}

  /** Returns the root packages of the classes in the application's class folders. */
  static Set<String> roots(ClassLoader loader) {
    return results(loader)
        .computeIfAbsent(
            List.of(),
            unused -> {
              Map<String, String> byPackage = new HashMap<>();
              walk(
                  loader,
                  "",
                  (name, file) ->
                      byPackage.computeIfAbsent(
                          name.substring(0, name.lastIndexOf('.') + 1), first -> rootOf(name)));
              return new TreeSet<>(byPackage.values());
            });
  }

  /** Returns the root package of a class, which is empty for the unnamed package. */
  static String rootOf(String className) {
    List<String> parts = Splitter.on('.').splitToList(className);
    boolean shared =
        parts.size() > 3
            && (SHARED_PACKAGES.contains(parts.get(0) + '.' + parts.get(1))
                // As in uk.co.acme and cn.com.acme.
                || (parts.get(0).length() == 2 && parts.get(1).matches("com?|org|net|gov|ac|edu")));
    return String.join(".", parts.subList(0, Math.min(parts.size() - 1, shared ? 3 : 2)));
  }

  /** Returns the names of the classes under a root package whose files hold a text. */
  static Set<String> mentioning(ClassLoader loader, String root, String text) {
    return results(loader)
        .computeIfAbsent(
            List.of(root, text),
            unused -> {
              Set<String> names = new TreeSet<>();
              read(
                  loader,
                  root,
                  (name, file) -> {
                    if (new String(file, ISO_8859_1).contains(text)) {
                      names.add(name);
                    }
                  });
              return names;
            });
  }

  /** Returns what the classes under a root package say of thread-locals. */
  static ClassSummary summary(ClassLoader loader, String root) {
    return SUMMARIES
        .get(loader, unused -> new ConcurrentHashMap<>())
        .computeIfAbsent(
            root,
            unused -> {
              var summary = new ClassSummary();
              read(loader, root, summary::add);
              return summary;
            });
  }

  private static Map<List<String>, Set<String>> results(ClassLoader loader) {
    return RESULTS.get(loader, unused -> new ConcurrentHashMap<>());
  }

  private interface ClassFile {
    InputStream open() throws IOException;
  }

  /** Visits the class files under a root package. */
  private static void read(ClassLoader loader, String root, BiConsumer<String, byte[]> visitor) {
    walk(
        loader,
        root.isEmpty() ? "" : root.replace('.', '/') + '/',
        (name, file) -> {
          if (!root.isEmpty() || rootOf(name).isEmpty()) {
            try (InputStream in = file.open()) {
              visitor.accept(name, in.readAllBytes());
            } catch (NoSuchFileException ignored) {
              // A build has just deleted it.
            } catch (IOException | RuntimeException e) {
              // An empty file makes the visitor count the class as unreadable.
              visitor.accept(name, new byte[0]);
            }
          }
        });
  }

  /**
   * Visits the classes under a folder of the class path. For the top folder, {@code ""}, it skips
   * the jars of libraries.
   */
  private static void walk(
      ClassLoader loader, String folder, BiConsumer<String, ClassFile> visitor) {
    List<URL> urls = new ArrayList<>();
    try {
      urls.addAll(Collections.list(loader.getResources(folder)));
    } catch (IOException e) {
      warn("the class path", e);
    }
    String packagePrefix = folder.replace('/', '.');
    BiConsumer<String, ClassFile> classes =
        (path, file) -> {
          if (isClass(path)) {
            visitor.accept(packagePrefix + nameOf(path), file);
          }
        };
    for (URL url : urls) {
      try {
        if (url.getProtocol().equals("file")) {
          walkFolder(Path.of(url.toURI()), "", classes);
        } else if (!folder.isEmpty() || url.toString().contains("-INF/classes")) {
          walkJar(url, classes);
        }
      } catch (IOException | URISyntaxException e) {
        warn(url, e);
      }
    }
  }

  /** Names such as module-info.class and macOS's ._Shop.class are not those of classes. */
  private static boolean isClass(String path) {
    int dot = path.indexOf('.');
    return dot > 0
        && dot == path.length() - ".class".length()
        && path.endsWith(".class")
        && path.indexOf('-') < 0;
  }

  private static String nameOf(String path) {
    return path.substring(0, path.length() - ".class".length()).replace('/', '.');
  }

  /**
   * Visits the class files in a folder tree. It tells them from folders by name, since {@link
   * Files#walk} would read each file's attributes.
   */
  private static void walkFolder(
      Path folder, String prefix, BiConsumer<String, ClassFile> visitor) {
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder)) {
      for (Path path : paths) {
        String name = path.getFileName().toString();
        if (name.endsWith(".class")) {
          visitor.accept(prefix + name, () -> Files.newInputStream(path));
        } else if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
          walkFolder(path, prefix + name + '/', visitor);
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      warn(folder, e);
    }
  }

  private static void walkJar(URL url, BiConsumer<String, ClassFile> visitor) throws IOException {
    // Tomcat has a spelling of its own for a folder in a WAR that it has not unpacked.
    URL jarUrl =
        url.getProtocol().equals("war")
            ? URI.create("jar:" + url.getFile().replaceFirst("[*^]/", "!/")).toURL()
            : url;
    if (!(jarUrl.openConnection() instanceof JarURLConnection connection)) {
      throw new IOException("it is neither a folder nor a jar");
    }
    connection.setUseCaches(false);
    String prefix = connection.getEntryName() == null ? "" : connection.getEntryName();
    try (JarFile jar = connection.getJarFile()) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().startsWith(prefix)) {
          visitor.accept(
              entry.getName().substring(prefix.length()), () -> jar.getInputStream(entry));
        }
      }
    }
  }

  private static void warn(Object place, Exception cause) {
    log.warn(
        "The thread-locals in {} are in no key, because it cannot be read: {}. Register those"
            + " that hold a user or tenant with partForAll.",
        place,
        cause.toString());
  }
}
