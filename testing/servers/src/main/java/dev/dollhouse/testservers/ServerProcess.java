package dev.dollhouse.testservers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A server program and its folder. It runs under a shell that ends it when the shell's input
 * closes, which happens even if this JVM is killed.
 */
final class ServerProcess implements AutoCloseable {
  private static final String LOG = "server.log";
  private static final String GUARD =
      """
      signal=$1
      shift
      "$@" </dev/null &
      trap '' HUP INT TERM
      read -r _
      kill -s "$signal" $!
      kill -s CONT $!
      wait
      """;
  private static final Set<ServerProcess> OPEN = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(ServerProcess::close)));
  }

  private final Folder folder;
  private final List<String> command;
  private final String readyText;
  private @Nullable Process guard;
  private boolean frozen;

  /** Takes the signal that ends the server at once, and what it logs when it is ready. */
  ServerProcess(Folder folder, List<String> server, String endSignal, String readyText) {
    if (Boolean.getBoolean("tests.fast")) {
      folder.delete();
      throw new IllegalStateException(
          "This test starts a server, which a fast test may not. Give it @Tag(\"slow\").");
    }
    this.folder = folder;
    this.readyText = readyText;
    command = new ArrayList<>(List.of("sh", "-c", GUARD, "guard", endSignal));
    command.addAll(server);
  }

  /** Starts the server, killing it first if it runs, and returns when it is ready. */
  synchronized void start() {
    kill();
    OPEN.add(this);
    try {
      guard =
          Programs.builder(folder.path(), command)
              .redirectErrorStream(true)
              .redirectOutput(folder.path().resolve(LOG).toFile())
              .start();
      Await.until("the server is ready", () -> folder.read(LOG).contains(readyText));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (AssertionError e) {
      kill();
      throw new IllegalStateException("The server did not start:\n" + folder.read(LOG), e);
    }
  }

  synchronized void freeze() {
    frozen = true;
    // The second round catches a child that was forked during the first.
    signal("STOP");
    signal("STOP");
  }

  synchronized void thaw() {
    if (frozen) {
      frozen = false;
      signal("CONT");
    }
  }

  /** Ends the server with no chance to save, and returns when it is gone. */
  synchronized void kill() {
    if (guard == null) {
      return;
    }
    thaw();
    try {
      guard.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    guard.onExit().join();
    guard = null;
  }

  @Override
  public synchronized void close() {
    kill();
    folder.delete();
    OPEN.remove(this);
  }

  /** Signals the server and its children, any of which may just have ended. */
  private void signal(String name) {
    if (guard != null) {
      var kill = new ArrayList<>(List.of("sh", "-c", "kill -s \"$@\" || true", "kill", name));
      guard.descendants().forEach(process -> kill.add(Long.toString(process.pid())));
      Programs.run(folder.path(), kill);
    }
  }
}
