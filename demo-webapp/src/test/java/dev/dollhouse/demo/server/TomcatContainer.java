package dev.dollhouse.demo.server;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.catalina.startup.ExpandWar;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;

/** Whichever Tomcat is on the class path. */
final class TomcatContainer implements Container {
  private final Tomcat tomcat = new Tomcat();
  private Path base;

  @Override
  public int start(int port) throws Exception {
    base = Files.createTempDirectory("tomcat");
    Files.createDirectory(base.resolve("webapps"));
    tomcat.setBaseDir(base.toString());
    tomcat.setPort(port);
    tomcat.getConnector().setProperty("address", HOST);
    tomcat.getHost().setAutoDeploy(false);
    tomcat.start();
    return tomcat.getConnector().getLocalPort();
  }

  @Override
  public ClassLoader deploy(Path war) {
    return tomcat.addWebapp("", war.toString()).getLoader().getClassLoader();
  }

  @Override
  public boolean isBusy() {
    var workers = (ThreadPoolExecutor) tomcat.getConnector().getProtocolHandler().getExecutor();
    return workers.getActiveCount() > 0;
  }

  @Override
  public void undeploy() {
    tomcat.getHost().removeChild(tomcat.getHost().findChild(""));
  }

  @Override
  public void stop() throws Exception {
    tomcat.stop();
    tomcat.destroy();
    ExpandWar.delete(base.toFile());
  }
}
