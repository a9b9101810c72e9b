package com.example.bench;

import com.example.blog.Schema;
import com.example.blog.Step;
import com.example.blog.Visitors;
import dev.dollhouse.testservers.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One setup in a JVM of its own, with a PostgreSQL database of its own. */
final class BlogProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final Pattern READY =
      Pattern.compile("started on port (\\d+).*ACCEPTING_TRAFFIC", Pattern.DOTALL);

  final Setup setup;
  private final String database;
  private final Process process;
  private final Visitors visitors;
  private Duration serverTime = Duration.ZERO;
  private Duration databaseTime = Duration.ZERO;
  private int timed;

  BlogProcess(Setup setup) throws IOException, InterruptedException {
    this.setup = setup;
    this.database = Schema.createIn(Database.postgres());
    Path log = Path.of("benchmarks", "blog", "target", setup + ".log");
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms512m",
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                Setup.class.getName(),
                setup.name(),
                "--server.port=0",
                "--server.tomcat.max-keep-alive-requests=-1",
                "--spring.datasource.url=" + database,
                "--spring.cache.caffeine.spec=maximumSize=10000,expireAfterWrite=1h",
                // Says when the database has been filled, which is after the port opens.
                "--logging.level.org.springframework.boot.availability=debug")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    visitors = new Visitors(awaitPort(log));
  }

  private int awaitPort(Path log) throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (process.isAlive() && System.nanoTime() - start < PATIENCE.toNanos()) {
      Matcher ready = READY.matcher(Files.readString(log));
      if (ready.find()) {
        return Integer.parseInt(ready.group(1));
      }
      Thread.sleep(100);
    }
    throw new IOException("The blog did not start. See " + log);
  }

  /** Takes some steps, and returns the replies. */
  List<String> take(List<Step> steps, boolean isTimed) throws IOException, SQLException {
    List<ProcessHandle> server = List.of(process.toHandle());
    List<ProcessHandle> backends = backends();
    Duration serverBefore = cpuOf(server);
    Duration databaseBefore = cpuOf(backends);
    List<String> replies = new ArrayList<>();
    for (Step step : steps) {
      replies.add(visitors.take(step));
    }
    if (isTimed) {
      serverTime = serverTime.plus(cpuOf(server).minus(serverBefore));
      databaseTime = databaseTime.plus(cpuOf(backends).minus(databaseBefore));
      timed += steps.size();
    }
    return replies;
  }

  /** Returns PostgreSQL's process for each of the blog's connections. */
  private List<ProcessHandle> backends() throws SQLException {
    List<ProcessHandle> backends = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection(database);
        Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "select pid from pg_stat_activity where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()")) {
      while (rows.next()) {
        ProcessHandle.of(rows.getLong(1)).ifPresent(backends::add);
      }
    }
    return backends;
  }

  private static Duration cpuOf(List<ProcessHandle> processes) {
    return processes.stream()
        .map(each -> each.info().totalCpuDuration().orElseThrow())
        .reduce(Duration.ZERO, Duration::plus);
  }

  /** Returns the JVM's CPU time for each timed request. */
  double serverMicros() {
    return serverTime.toNanos() / 1000.0 / timed;
  }

  double databaseMicros() {
    return databaseTime.toNanos() / 1000.0 / timed;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
