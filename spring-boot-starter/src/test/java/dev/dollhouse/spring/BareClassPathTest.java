package dev.dollhouse.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.dollhouse.FragmentCache;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/**
 * Starts the application in a class loader without the optional libraries. A filtering class loader
 * would not do, since the starter would still link against them.
 */
class BareClassPathTest {
  private static final Pattern KEPT =
      Pattern.compile(
          "(test-)?classes|(dollhouse-[a-z]+|asm|asm-tree|caffeine|guava|failureaccess|slf4j-api|commons-logging"
              + "|spring-(core|jcl|beans|aop|context|expression|boot|boot-autoconfigure|boot-test))-\\d.*");

  /** Starts with one property, and returns the names of the beans. */
  @ImportAutoConfiguration(DollhouseAutoConfiguration.class)
  public static class Application implements Function<String, List<String>> {
    @Override
    public List<String> apply(String property) {
      try (var context = new AnnotationConfigApplicationContext()) {
        context.setClassLoader(getClass().getClassLoader());
        TestPropertyValues.of(property).applyTo(context);
        context.register(Application.class);
        context.refresh();
        context.getBean(FragmentCache.class).clear();
        return List.of(context.getBeanDefinitionNames());
      }
    }
  }

  @Test
  void startsWithNoOptionalLibraryAndAsksForJedisOnlyForRedis() throws Exception {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (var bare = new URLClassLoader(classPath(), ClassLoader.getPlatformClassLoader())) {
      Thread.currentThread().setContextClassLoader(bare);
      @SuppressWarnings("unchecked")
      var application =
          (Function<String, List<String>>)
              bare.loadClass(Application.class.getName()).getConstructor().newInstance();
      assertThat(application.apply("dollhouse.store=memory"))
          .contains("fragmentCache")
          .filteredOn(name -> name.startsWith("dollhouse") || name.equals("cacheDialect"))
          .containsExactlyInAnyOrder(
              "dollhouseBeans", "dollhouseBeanHooks", "dollhouseDataSourceWatch");
      assertThatThrownBy(() -> application.apply("dollhouse.store=redis"))
          .rootCause()
          .hasMessageContaining("redis.clients:jedis");
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private static URL[] classPath() throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry :
        Splitter.on(File.pathSeparator).split(System.getProperty("java.class.path"))) {
      Path path = Path.of(entry);
      if (KEPT.matcher(path.getFileName().toString()).matches()) {
        urls.add(path.toUri().toURL());
      }
    }
    return urls.toArray(URL[]::new);
  }
}
