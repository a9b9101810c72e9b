package dev.dollhouse.scenarios.site;

import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.nio.file.Path;

/** A view technology: where its templates are, and the servlet that renders them. */
public interface Views {
  /** The class-path folder of the templates, which is copied to the web root. */
  String folder();

  /** What follows a view's name in its file name. */
  String suffix();

  /** Maps a servlet that answers {@code /pages/*} by rendering what {@code routes} gives. */
  void install(ServletContext context, Path webRoot, Routes routes) throws ServletException;

  /** Makes the next request see a template that was just edited. */
  void reload(Path template) throws IOException;

  default void close() {}
}
