package dev.dollhouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Database;
import dev.dollhouse.testservers.Example;
import dev.dollhouse.testservers.Redis;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AuditCommandTest {
  private record Result(int status, String out, String err) {}

  private static Result run(Map<String, String> settings, String line) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status =
        AuditCommand.run(
            Splitter.on(' ').omitEmptyStrings().splitToList(line),
            () -> settings,
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static Result run(String line) {
    return run(Map.of(), line);
  }

  private static void fill(String url) {
    try (FragmentCache cache = FragmentCache.builder().store(url).namespace("shop").build()) {
      Await.until("the cache shares", () -> cache.engine().settle());
      ValueCache<Integer, String> prices =
          cache.values("price", Codec.text(), Duration.ofHours(1)).build(id -> "9");
      for (int id : List.of(1, 2)) {
        Await.until("the put is accepted", () -> prices.put(id, "9") == PurgeStatus.ACCEPTED);
      }
      Await.until("the values are written", () -> cache.engine().settle());
    }
  }

  @Test
  void aUserWhoMayOnlyReadGetsATable() {
    try (Redis redis = Redis.start()) {
      fill(redis.url());
      redis.command("SET", "session:ann", "private");
      redis.command(
          "ACL", "SETUSER", "r", "on", ">pw", "~*", "+scan", "+dbsize", "+memory|usage", "+pttl");
      String url = "redis://r:pw@" + redis.address();

      Result result = run(Map.of("dollhouse.store", url, "dollhouse.namespace", "shop"), "");

      assertThat(result.status).isZero();
      assertThat(result.out)
          .startsWith("Keys: 4. Sampled: 4. Namespace: shop.")
          .containsPattern(" 2 +\\d+ B +[\\d.]+% +100.0%  yes +value/price")
          .containsPattern(" 0.0%  no +session:\\*")
          .doesNotContain("ann", "private");
      Result refused = run(url + " --namespace shop --delete value/price");
      assertThat(refused.status).isOne();
      assertThat(refused.err).contains("NOPERM");
    }
  }

  @Test
  void theManualsCommandPrintsItsTable() throws Exception {
    try (Redis redis = Redis.start()) {
      List<String> manual =
          Example.in("docs/audit.md", "AuditCommand")
              .replace("@host ", "@" + redis.address() + " ")
              .text()
              .lines()
              .toList();
      redis.command("EVAL", "for i = 1, 9 do redis.call('SET', 'views/footer/' .. i, 1) end", 0);
      redis.command("CONFIG", "SET", "requirepass", "password");
      // $ NAME=VALUE java -cp CLASSPATH CLASS
      List<String> words = Splitter.onPattern("[ =]").splitToList(manual.get(0));
      String java = Path.of(System.getProperty("java.home"), "bin", words.get(3)).toString();
      var command =
          new ProcessBuilder(
              java, words.get(4), System.getProperty("java.class.path"), words.get(6));
      command.environment().put(words.get(1), words.get(2));

      Process process = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);

      assertThat(process.waitFor()).isZero();
      assertThat(out.lines().map(AuditCommandTest::withoutFigures))
          .containsExactlyElementsOf(
              manual.subList(1, 5).stream().map(AuditCommandTest::withoutFigures).toList());
    }
  }

  private static String withoutFigures(String line) {
    return line.replaceAll(" *\\d[\\d,.]*( [KM]?B)?", " #");
  }

  @Test
  void itDeletesOnlyInItsNamespace() {
    try (Redis redis = Redis.start()) {
      fill(redis.url());

      assertThat(run(redis.url() + " --delete value/price").out)
          .startsWith("Deleted 0 entries of value/price in the namespace app.");
      assertThat(run("--delete=value/price --namespace=shop " + redis.url()).out)
          .startsWith("Deleted 2 entries");
      assertThat(redis.keys()).containsExactly("dollhouse:shop:{log}");
    }
  }

  @Test
  void theRateBoundsEachStepAndTheSampleBoundsThemAll() {
    try (Redis redis = Redis.start()) {
      redis.command("EVAL", "for i = 1, 1000 do redis.call('SET', 'k:' .. i, 1) end", 0);

      assertThat(run(redis.url() + " --sample 50 --rate 100").out)
          .startsWith("Keys: 1,000. Sampled: 50.");
      assertThat(redis.calls("scan")).isBetween(4L, 10L);
      assertThat(redis.keys()).hasSize(1000);
    }
  }

  @Test
  void itCreatesNoTable() {
    String url = Database.postgres().newDatabase();

    Result result = run(url);

    assertThat(result.status).isOne();
    assertThat(result.err).contains("dollhouse_entry").doesNotContain(Database.PASSWORD);
    assertThatThrownBy(() -> Database.execute(url, "SELECT 1 FROM dollhouse_entry"))
        .hasStackTraceContaining("does not exist");
    fill(url);
    assertThat(run(url).out).contains("value/price (namespace shop)");
  }

  @Test
  void aWrongPasswordIsNotPrinted() {
    try (Redis redis = Redis.start("--requirepass", "right")) {
      Result result = run("redis://:hunter2@" + redis.address());

      assertThat(result.status).isOne();
      assertThat(result.err).contains("Check the user and password").doesNotContain("hunter2");
    }
  }

  @Test
  void badInputIsExplainedWithoutQuotingAValue() {
    Map.of(
            "", "Give a redis:// or jdbc: URL",
            "memory", "Only the application can audit",
            "redis://:hunter2@", "is not a Redis URL",
            "hunter2 hunter2", "URL is given twice",
            "--password=hunter2", "--password is not an option",
            "--delete --rate 5", "--delete needs a value",
            "--delete redis://:hunter2@", "--delete takes no URL",
            "--sample 0", "--sample takes a number from 1",
            "--namespace a*", "is not a name",
            "--\u001b[2J", "--?[2J is not an option")
        .forEach(
            (line, message) -> {
              Result result = run(line);
              assertThat(result.status).as(line).isEqualTo(2);
              assertThat(result.err).contains(message).doesNotContain("hunter2");
            });
  }

  @Test
  void helpNeedsNoStore() {
    Result result = run("--help");

    assertThat(result.status).isZero();
    assertThat(result.out).contains("DOLLHOUSE_STORE", "--delete BLOCK");
  }
}
