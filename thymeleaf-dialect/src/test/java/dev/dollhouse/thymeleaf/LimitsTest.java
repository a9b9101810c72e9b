package dev.dollhouse.thymeleaf;

import static dev.dollhouse.thymeleaf.Fixture.TICK;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.dollhouse.thymeleaf.Fixture.Product;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Blocks past each limit, in a process of their own with a small heap. */
@Tag("slow")
class LimitsTest {
  private static final String START = "<p cache:ttl=\"1h\" cache:ignore=\"probe\">";

  @Test
  void eachLimitGivesItsRefusalAndThePageStillRenders(@TempDir Path directory) throws Exception {
    Path output = directory.resolve("output");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx96m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                LimitsTest.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
      String log = Files.readString(output, ISO_8859_1);
      assertThat(process.exitValue()).as(log).isZero();
      assertThat(log)
          .containsSubsequence(
              "over 8 MB",
              "over 100,000 reads",
              "over 50,000 tags",
              "nested in 64",
              "over 1,000 characters");
    } finally {
      process.destroyForcibly();
    }
  }

  public static void main(String[] args) {
    Fixture fixture = new Fixture();
    fixture.page(START + "[(${text})]" + TICK + "</p>");
    assertThat(fixture.rendersLikeStock("page", "text", "椅".repeat(3_000_000))).isEqualTo(2);
    assertThat(fixture.rendersLikeStock("page", "text", "a".repeat(3_000_000))).isEqualTo(1);

    fixture.page(START + "<b th:each=\"n : ${ns}\"></b>" + TICK + "</p>");
    List<Integer> numbers = Collections.nCopies(100_001, 1);
    assertThat(fixture.rendersLikeStock("page", "ns", numbers)).isEqualTo(2);

    fixture.page(START + "<b th:each=\"p : ${ps}\">[[${p.name}]]</b>" + TICK + "</p>");
    List<Product> many = IntStream.range(0, 50_001).mapToObj(i -> new Product(i, 1, "")).toList();
    assertThat(fixture.rendersLikeStock("page", "ps", many)).isEqualTo(2);

    String tagged = START.replace(">", " cache:tags=\"${tag}\">") + TICK + "</p>";
    List<Integer> tags = IntStream.range(0, 50_001).boxed().toList();
    assertThat(fixture.page(tagged).rendersLikeStock("page", "tag", tags)).isEqualTo(2);

    fixture.page(START.replace("<p", "<b").repeat(70) + TICK + "</b>".repeat(70));
    assertThat(fixture.rendersLikeStock("page")).isEqualTo(1);

    String tag = "t".repeat(1001);
    fixture.page(tagged);
    assertThat(fixture.rendersLikeStock("page", "tag", tag)).isEqualTo(2);
    assertThatIllegalArgumentException().isThrownBy(() -> fixture.cache.invalidateMatching(tag));
  }
}
