package dev.dollhouse.scenarios.site;

import jakarta.servlet.ServletContainerInitializer;
import java.nio.file.Path;

/** A servlet container that serves one application on loopback. */
public interface Container {
  String CONTEXT_PATH = "/shop";

  /** Starts the application, with {@code webRoot} as its document root, and returns the port. */
  int start(ServletContainerInitializer application, Path webRoot) throws Exception;

  void stop() throws Exception;
}
