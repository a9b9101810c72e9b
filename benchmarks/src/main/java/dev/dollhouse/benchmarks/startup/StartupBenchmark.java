package dev.dollhouse.benchmarks.startup;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Iterators;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.benchmarks.servlet.Container;
import dev.dollhouse.internal.settings.Release;
import dev.dollhouse.internal.web.WebRelease;
import dev.dollhouse.servlet.DollhouseInitializer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.FileSystemUtils;

/**
 * Times building and closing a cache in an application of many class files, which are copies of
 * Spring's, in a folder or in a jar with Spring Boot's layout, or starting Tomcat with them. Each
 * must get a fingerprint, and some classes must have been loaded by the search for thread-locals.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(3)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the methods that fill the fields.
public class StartupBenchmark {

  private static final String CLASSES = "BOOT-INF/classes/";

  @Param("1700")
  public int classes;

  private Path root;
  private URLClassLoader folder;
  private URLClassLoader jar;
  private int loaded;
  private @Nullable Container tomcat;

  @Benchmark
  public void folder() {
    start(folder, FragmentCache.builder());
  }

  @Benchmark
  public void jar() {
    start(jar, FragmentCache.builder());
  }

  /** A release with a name needs no fingerprint. */
  @Benchmark
  public void named() {
    start(folder, FragmentCache.builder().release("1.0"));
  }

  /** Starts Tomcat on an unpacked WAR, which is read through its {@code ServletContext}. */
  @Benchmark
  public void war() {
    tomcat = new Container("", List.of(new DollhouseInitializer()), root.resolve("classes"));
  }

  @Benchmark
  public void warWithoutDollhouse() {
    tomcat = new Container("", List.of(), root.resolve("classes"));
  }

  @Setup
  public void write() throws IOException {
    root = Files.createTempDirectory("application");
    Iterator<byte[]> contents = Iterators.cycle(classFiles());
    try (var zip =
        new ZipOutputStream(
            new BufferedOutputStream(Files.newOutputStream(root.resolve("shop.jar"))))) {
      zip.setLevel(Deflater.BEST_SPEED);
      for (String folder : List.of("", "com/example/")) {
        zip.putNextEntry(new ZipEntry(CLASSES + folder));
      }
      for (int i = 0; i < classes; i++) {
        add(zip, "com/example/part%d/Type%d.class".formatted(i / 37, i), contents.next());
      }
    }
    folder = loader(root.resolve("classes").toUri());
    jar = loader(URI.create("jar:" + root.resolve("shop.jar").toUri() + "!/" + CLASSES));
  }

  @TearDown
  public void close() throws IOException {
    try (URLClassLoader unpacked = folder;
        URLClassLoader packed = jar;
        Container war = tomcat) {
      checkState(
          war != null
              ? WebRelease.isWar(war.context())
              : !Release.ofClassPath(unpacked).isEmpty() && !Release.ofClassPath(packed).isEmpty(),
          "The classes have no fingerprint");
    } finally {
      FileSystemUtils.deleteRecursively(root);
    }
  }

  private static List<byte[]> classFiles() throws IOException {
    List<byte[]> files = new ArrayList<>();
    for (Resource file :
        new PathMatchingResourcePatternResolver()
            .getResources("classpath*:org/springframework/context/**/*.class")) {
      files.add(file.getContentAsByteArray());
    }
    return files;
  }

  private void add(ZipOutputStream zip, String name, byte[] content) throws IOException {
    zip.putNextEntry(new ZipEntry(CLASSES + name));
    zip.write(content);
    Path file = root.resolve("classes").resolve(name);
    Files.createDirectories(file.getParent());
    Files.write(file, content);
  }

  private URLClassLoader loader(URI place) throws IOException {
    return new URLClassLoader(new URL[] {place.toURL()}, null) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        loaded += name.startsWith("com.example.") ? 1 : 0;
        return super.findClass(name);
      }
    };
  }

  private void start(ClassLoader application, FragmentCache.Builder builder) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(application);
    loaded = 0;
    try {
      builder.build().close();
    } finally {
      thread.setContextClassLoader(before);
    }
    checkState(loaded > 0, "The classes were not searched");
  }
}
