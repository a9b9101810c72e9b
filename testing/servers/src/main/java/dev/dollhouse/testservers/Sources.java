package dev.dollhouse.testservers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * Compiles libraries and applications for a test. Dollhouse takes every class in a class folder for
 * the application's, so a library has to be in a jar.
 */
public final class Sources {
  private final Path folder;
  private final List<URL> built = new ArrayList<>();
  private String classPath = System.getProperty("java.class.path");

  public Sources(Path folder) {
    this.folder = folder;
  }

  /** Compiles a source file into a jar. */
  public void addLibrary(String simpleName, String source) throws IOException {
    Path jar = folder.resolve(simpleName + ".jar");
    run("jar", "-cf", jar, "-C", compile(simpleName, source), ".");
    add(jar);
  }

  /** Compiles a source file into a class folder. */
  public void addApplication(String simpleName, String source) throws IOException {
    add(compile(simpleName, source));
  }

  /** Returns a loader of all that was added. It is this thread's context loader until it closes. */
  public URLClassLoader open() {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    var loader =
        new URLClassLoader(built.toArray(URL[]::new), before) {
          @Override
          public void close() throws IOException {
            thread.setContextClassLoader(before);
            super.close();
          }
        };
    thread.setContextClassLoader(loader);
    return loader;
  }

  private Path compile(String simpleName, String source) throws IOException {
    Path classes = folder.resolve(simpleName);
    Path file = Files.writeString(folder.resolve(simpleName + ".java"), source);
    run("javac", "-proc:none", "-cp", classPath, "-d", classes, file);
    return classes;
  }

  private void add(Path path) throws IOException {
    built.add(path.toUri().toURL());
    classPath = path + File.pathSeparator + classPath;
  }

  private static void run(String tool, Object... arguments) {
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    assertEquals(0, ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, words));
  }
}
