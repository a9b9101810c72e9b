package dev.dollhouse.boot;

class TomcatCdnTest extends CdnSuite {
  @Override
  String server() {
    return "Tomcat";
  }

  @Override
  String strategy() {
    return "framework";
  }
}
