package dev.dollhouse.demo;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The containers that the WAR is tested on. The build gives each a class path of its own. */
enum Server {
  JETTY_12("jetty"),
  JETTY_12_WITH_STORE_CLIENTS("jetty"),
  TOMCAT_10("tomcat"),
  TOMCAT_11("tomcat");

  static final Path WAR = Path.of("target", "dollhouse-demo.war");

  private static final List<String> JAVA_OPTIONS =
      List.of(
          // These processes are short-lived, so start-up time is what counts.
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseSerialGC",
          "-Xms256m",
          // A soft reference is no leak, but would put off the collection of a class loader.
          "-XX:SoftRefLRUPolicyMSPerMB=0",
          // A value that expired during a test would take the pages that show it along.
          "-Dshop.value-seconds=3600",
          // As in catalina.sh. Without them Tomcat cannot look for leaks.
          "--add-opens=java.base/java.lang=ALL-UNNAMED",
          "--add-opens=java.base/java.io=ALL-UNNAMED",
          "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED",
          "--add-opens=java.rmi/sun.rmi.transport=ALL-UNNAMED");

  private final String container;

  Server(String container) {
    this.container = container;
  }

  String classPath() throws IOException {
    return switch (this) {
      case JETTY_12 -> Files.readString(Path.of("target", "jetty.classpath"));
      case JETTY_12_WITH_STORE_CLIENTS ->
          JETTY_12.classPath() + File.pathSeparator + storeClients();
      case TOMCAT_10 -> "target/tomcat-10/*";
      case TOMCAT_11 -> "target/tomcat-11/*";
    };
  }

  /** Jedis and PostgreSQL's driver, which the WAR does not bring. */
  private static String storeClients() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(
            jar ->
                jar.matches(
                    ".*\\W(jedis|redis-authx-core|commons-pool2|gson|json|postgresql)-\\d.*jar"))
        .collect(Collectors.joining(File.pathSeparator));
  }

  ProcessBuilder command(Class<?> main, int port, String... javaOptions) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JAVA_OPTIONS);
    command.addAll(List.of(javaOptions));
    command.addAll(List.of("-cp", "target/test-classes" + File.pathSeparator + classPath()));
    command.addAll(List.of(main.getName(), container, WAR.toString(), String.valueOf(port)));
    ProcessBuilder process = new ProcessBuilder(command);
    process.environment().remove("DOLLHOUSE_MODE"); // Each test chooses its own.
    return process;
  }
}
