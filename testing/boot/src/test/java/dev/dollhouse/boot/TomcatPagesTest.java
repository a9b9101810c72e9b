package dev.dollhouse.boot;

class TomcatPagesTest extends GuestPagesSuite {
  @Override
  String server() {
    return "Tomcat";
  }
}
