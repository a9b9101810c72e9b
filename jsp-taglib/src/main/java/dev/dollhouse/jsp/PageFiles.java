package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.LocaleUse;
import dev.dollhouse.internal.web.PageInputs;
import dev.dollhouse.internal.web.PageRead;
import dev.dollhouse.internal.web.PageViews;
import java.time.Duration;
import java.util.regex.Pattern;

/** Tells a guest page which JSP files it is made from, and what those do with the locale. */
record PageFiles(Sources sources) implements PageViews.Files {
  private static final Pattern TEMPLATE = Pattern.compile(".*\\.(jsp[xf]?|html?)");

  @Override
  public void report(String path, PageViews page) {
    if (!TEMPLATE.matcher(path).matches()) {
      return;
    }
    Sources.Include file = sources.checked(path);
    if (file.locale() != null) {
      page.locale().knowsView();
      page.add(new Digest(path, sources), file.digest());
      file.locale().reportTo(page.locale());
      Duration lag = sources.lagOf(file);
      if (lag != null) {
        page.expireWithin(lag);
      }
    } else if (path.contains(".jsp")) {
      // It was compiled ahead of time, and has no source to go by.
      page.locale().use(LocaleUse.Format.ANY);
    }
  }

  /** The digest that a file has now, with all that it includes when it is compiled. */
  private record Digest(String path, Sources sources) implements PageRead {
    @Override
    public String read(PageInputs page) {
      return sources.checked(path).digest();
    }

    @Override
    public String label() {
      return "template " + path;
    }

    @Override
    public String toString() {
      return label();
    }
  }
}
