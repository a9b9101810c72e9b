package dev.dollhouse.demo;

import org.junit.jupiter.api.extension.RegisterExtension;

class Tomcat11IT extends ContainerScenarios {
  @RegisterExtension static final RunningShop running = new RunningShop(Server.TOMCAT_11);

  Tomcat11IT() {
    super(running);
  }
}
