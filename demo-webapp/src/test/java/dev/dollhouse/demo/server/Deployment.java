package dev.dollhouse.demo.server;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The WAR in a container, and what is left of it after a redeploy. */
final class Deployment {
  /** Pools that belong to the container or the JDK, and grow on demand. */
  private static final Pattern POOLED =
      Pattern.compile("(qtp|Scheduler-|http-nio-|Catalina-utility-|ForkJoinPool\\.commonPool-).*");

  private final Container container;
  private final Path war;
  private final Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();
  private final ReferenceQueue<ClassLoader> collected = new ReferenceQueue<>();
  private Reference<ClassLoader> loader;

  Deployment(Container container, Path war) throws Exception {
    this.container = container;
    this.war = war;
    deploy();
  }

  /** Undeploys and deploys again. Returns what was left behind in between. */
  List<String> redeploy() throws Exception {
    awaitIdle();
    container.undeploy();
    List<String> leftovers = new ArrayList<>();
    if (!loaderIsCollected()) {
      leftovers.add("the class loader");
    }
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!threadsBefore.contains(thread) && !POOLED.matcher(thread.getName()).matches()) {
        leftovers.add("thread " + thread.getName());
      }
    }
    deploy();
    return leftovers;
  }

  private void deploy() throws Exception {
    loader = new PhantomReference<>(container.deploy(war), collected);
  }

  /**
   * A client has its response before the container is done with the request. If Jetty releases the
   * request's session after the application has begun to stop, the session's timer stays in the
   * server's scheduler and holds the class loader. Tomcat warns of a request that is still running.
   */
  private void awaitIdle() throws InterruptedException {
    for (int attempt = 0; container.isBusy(); attempt++) {
      if (attempt == 3000) {
        throw new IllegalStateException("A request is still running after 30 seconds.");
      }
      Thread.sleep(10);
    }
  }

  private boolean loaderIsCollected() throws InterruptedException {
    RecordMethodCache.evict();
    for (int attempt = 0; attempt < 40; attempt++) {
      System.gc();
      if (loader.equals(collected.remove(250))) {
        return true;
      }
    }
    return false;
  }
}
