package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.site.SharedSite;
import dev.dollhouse.scenarios.site.Views;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** A site whose tests write their own pages, which start with the usual tag libraries. */
public abstract class JspSite extends SharedSite {
  private static final String PAGE_START = "<%@ include file=\"/WEB-INF/page.jspf\" %>";
  private static final String TAG_START = "<%@ include file=\"/WEB-INF/taglibs.jspf\" %>";

  private int pages;

  @Override
  protected Views views() {
    return new ServletJspViews();
  }

  /** Writes a page under a new name, and returns the name of its view. */
  protected final String page(String source) {
    return page("page" + ++pages, source);
  }

  protected final String page(String view, String source) {
    file(view + ".jsp", PAGE_START + source.strip());
    return view;
  }

  /** Writes the tag file behind {@code <t:name>}. */
  protected final void tag(String name, String source) {
    file("WEB-INF/tags/" + name + ".tag", TAG_START + source.strip());
  }

  protected final void file(String path, String source) {
    try {
      site().write(path, source);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Asserts that a guest's visit renders the markup, and that the next guest's is a hit. */
  protected final void cachedAs(String url, String html) {
    guest().get(url).shows(html).wasMiss();
    guest().get(url).shows(html).wasHit();
  }

  protected final void cachedAs(String url, Map<String, ?> model, String html) {
    guest().get(url, model).shows(html).wasMiss();
    guest().get(url).shows(html).wasHit();
  }
}
