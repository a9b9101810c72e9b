package dev.dollhouse.thymeleaf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dollhouse.FragmentCache;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kotlin's lambdas as loaders, in both of the forms that its compiler gives them. */
@Tag("slow")
class KotlinLazyTest {
  private static final String SOURCE =
      """
      import dev.dollhouse.FragmentCache
      import java.util.function.IntFunction

      object Blog {
        @JvmField var queries = 0
        fun page(number: Int): String {
          queries++
          if (number < 0) throw java.io.IOException("no such page")
          return "page $number"
        }
        fun first() = page(1)
      }

      data class Filter(val page: Int)

      class Pages(private val cache: FragmentCache) {
        fun plain() = IntFunction { page -> cache.lazy { Blog.page(page) } }
        fun other() = IntFunction { page -> cache.lazy { Blog.page(page) + "!" } }
        fun record() = IntFunction { page -> val filter = Filter(page); cache.lazy { Blog.page(filter.page) } }
        fun reference() = IntFunction { cache.lazy(Blog::first) }
        fun changed() = IntFunction { page ->
          var number = 0
          val text = cache.lazy { Blog.page(number) }
          number = page
          text
        }
        fun passedOn() = IntFunction { page -> wrap { Blog.page(page) } }
        fun passedOnOther() = IntFunction { page -> wrap { Blog.page(page) + "?" } }
        private fun wrap(load: () -> String) = cache.lazy(load)
      }
      """;

  private final Fixture fixture = new Fixture().page("<p cache:ttl=\"1h\">[[${text}]]</p>");

  @ParameterizedTest
  @ValueSource(strings = {"indy", "class"})
  void aHitRunsNoLambda(String form, @TempDir Path folder) throws Exception {
    URL[] classes = {compile(form, folder).toUri().toURL()};
    try (var node = new URLClassLoader(classes, getClass().getClassLoader());
        var restarted = new URLClassLoader(classes, getClass().getClassLoader())) {
      for (String name : List.of("plain", "record", "changed", "passedOn")) {
        assertThat(queriesOf(node, name, 1, "page 1")).as(name).containsExactly(1, 0);
        assertThat(queriesOf(node, name, 2, "page 2")).as(name).containsExactly(1, 0);
      }
      assertThat(queriesOf(node, "other", 1, "page 1!")).containsExactly(1, 0);
      assertThat(queriesOf(node, "passedOnOther", 1, "page 1?")).containsExactly(1, 0);
      assertThat(queriesOf(node, "reference", 1, "page 1")).containsExactly(1, 0);
      assertThat(queriesOf(restarted, "plain", 2, "page 2")).containsExactly(0, 0);

      var missing = (Supplier<?>) loader(node, "plain").apply(-1);
      assertThatThrownBy(() -> fixture.render("text", missing))
          .rootCause()
          .isInstanceOf(IOException.class);
      assertThatThrownBy(missing::get).isInstanceOf(IOException.class).hasMessage("no such page");
    }
  }

  /** Renders twice, and returns how many queries each render ran. */
  private List<Integer> queriesOf(ClassLoader node, String name, int page, String text)
      throws ReflectiveOperationException {
    Field queries = node.loadClass("Blog").getField("queries");
    List<Integer> counts = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      queries.setInt(null, 0);
      assertThat(fixture.render("text", loader(node, name).apply(page)))
          .isEqualTo("<p>%s</p>", text);
      counts.add(queries.getInt(null));
    }
    return counts;
  }

  private IntFunction<?> loader(ClassLoader node, String name) throws ReflectiveOperationException {
    Class<?> pages = node.loadClass("Pages");
    return (IntFunction<?>)
        pages
            .getMethod(name)
            .invoke(pages.getConstructor(FragmentCache.class).newInstance(fixture.cache));
  }

  private static Path compile(String form, Path folder) throws Exception {
    Path source = Files.writeString(folder.resolve("Pages.kt"), SOURCE);
    Path classes = folder.resolve("classes");
    ExitCode result =
        new K2JVMCompiler()
            .exec(
                System.err,
                source.toString(),
                "-d",
                classes.toString(),
                "-no-stdlib",
                "-no-reflect",
                "-nowarn",
                "-jvm-target",
                "17",
                "-classpath",
                String.join(
                    File.pathSeparator,
                    homeOf(FragmentCache.class),
                    homeOf(kotlin.Unit.class),
                    homeOf(Nullable.class)),
                "-Xlambdas=" + form,
                "-Xsam-conversions=" + form);
    assertThat(result).isEqualTo(ExitCode.OK);
    return classes;
  }

  private static String homeOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
