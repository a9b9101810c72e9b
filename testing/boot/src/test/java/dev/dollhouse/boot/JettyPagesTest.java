package dev.dollhouse.boot;

class JettyPagesTest extends GuestPagesSuite {
  @Override
  String server() {
    return "Jetty";
  }
}
