package dev.dollhouse.testservers;

import java.util.ArrayList;
import java.util.List;

/**
 * One {@code varnishd}, with the manual's {@code dollhouse.vcl}. It keeps its port across restarts.
 */
public final class Varnish implements AutoCloseable {
  private final int port = Ports.next();
  private final Folder folder = Folder.create("varnish");
  private final ServerProcess process;

  /** Prepares a server without starting it. Purges must carry the token, unless that is empty. */
  public Varnish(String token) {
    var command = new ArrayList<>(List.of("env", "DOLLHOUSE_CDN_TOKEN=" + token));
    command.addAll(List.of(Programs.find("varnishd", "/usr/sbin").toString(), "-F", "-j", "none"));
    command.addAll(List.of("-a", Ports.HOST + ":" + port, "-T", "none", "-s", "malloc,32m"));
    command.addAll(List.of("-n", folder.path().resolve("state").toString()));
    command.addAll(List.of("-f", folder.path().resolve("default.vcl").toString()));

    command.addAll(List.of("-p", "thread_pool_min=10", "-p", "thread_pools=1"));
    folder.write("dollhouse.vcl", new Folder(Example.PROJECT).read("docs/dollhouse.vcl"));
    process = new ServerProcess(folder, command, "TERM", "Child starts");
  }

  /** Starts it empty, with a VCL that may include {@code dollhouse.vcl}. */
  public void start(String vcl) {
    folder.write("default.vcl", vcl);
    process.start();
  }

  /** Starts it empty with the manual's VCL, in front of one server. */
  public void start(int backendPort) {
    start(
        Example.in("docs/cdn.md", "dollhouse.vcl")
            .replace("8080", Integer.toString(backendPort))
            .text());
  }

  public int port() {
    return port;
  }

  /** Returns a value for {@code dollhouse.cdn}. */
  public String url() {
    return "varnish://" + Ports.HOST + ":" + port;
  }

  /** Stops the process with SIGSTOP: connections stay open, and nothing is answered. */
  public void freeze() {
    process.freeze();
  }

  public void thaw() {
    process.thaw();
  }

  @Override
  public void close() {
    process.close();
  }
}
