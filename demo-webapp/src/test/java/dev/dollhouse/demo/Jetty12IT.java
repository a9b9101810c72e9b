package dev.dollhouse.demo;

import org.junit.jupiter.api.extension.RegisterExtension;

class Jetty12IT extends ContainerScenarios {
  @RegisterExtension static final RunningShop running = new RunningShop(Server.JETTY_12);

  Jetty12IT() {
    super(running);
  }
}
