package dev.dollhouse.scenarios.manual;

import dev.dollhouse.scenarios.site.SharedSite;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.thymeleaf.ServletViews;
import java.io.IOException;

/** A Thymeleaf site whose tests write their own templates. */
abstract class InThymeleaf extends SharedSite {
  @Override
  protected final Views views() {
    return new ServletViews("blocks/thymeleaf");
  }

  /** Writes a template, and returns the name of its view. */
  final String view(String name, String source) throws IOException {
    site().write(name + ".html", source);
    return name;
  }
}
