package dev.dollhouse.demo.server;

import java.nio.file.Path;

/** A servlet container on loopback, which serves one WAR at a time at its root. */
interface Container {
  String HOST = "127.0.0.1";

  /** Starts with nothing deployed, and returns the port that it listens on. */
  int start(int port) throws Exception;

  /** Deploys the WAR and returns its class loader. */
  ClassLoader deploy(Path war) throws Exception;

  /** Whether a request is still being worked on, which it can be after its response has left. */
  boolean isBusy();

  void undeploy() throws Exception;

  void stop() throws Exception;
}
