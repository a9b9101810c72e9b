package dev.dollhouse.demo;

import org.junit.jupiter.api.extension.RegisterExtension;

class Tomcat10IT extends ContainerScenarios {
  @RegisterExtension static final RunningShop running = new RunningShop(Server.TOMCAT_10);

  Tomcat10IT() {
    super(running);
  }
}
