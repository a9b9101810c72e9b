package dev.dollhouse.internal.mvc;

import dev.dollhouse.internal.read.Source;
import jakarta.servlet.ServletContext;

/**
 * Gives a guest page's reads the {@code ServletContext}, through which they find Spring's contexts
 * before any servlet has run.
 */
public interface InApplication {
  ServletContext application();

  static ServletContext of(Source source) {
    return ((InApplication) source.view()).application();
  }
}
