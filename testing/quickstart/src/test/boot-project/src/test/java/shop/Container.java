package shop;

import org.apache.catalina.startup.Tomcat;

/** Deploys a WAR in a Tomcat that has only itself on its class path. */
public class Container {
  public static void main(String[] args) throws Exception {
    Tomcat tomcat = new Tomcat();
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.setAddDefaultWebXmlToWebapp(false);
    tomcat.getHost().getAppBaseFile().mkdirs();
    tomcat.addWebapp("", args[0]);
    tomcat.start();
    System.out.println("Tomcat started on port " + tomcat.getConnector().getLocalPort() + " (http)");
    tomcat.getServer().await();
  }
}
