package dev.dollhouse.boot;

class JettyCdnTest extends CdnSuite {
  @Override
  String server() {
    return "Jetty";
  }

  @Override
  String strategy() {
    return "native";
  }
}
