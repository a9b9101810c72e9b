package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.LocaleUse;
import dev.dollhouse.internal.mvc.InApplication;
import dev.dollhouse.internal.read.Portable;
import dev.dollhouse.internal.read.Source;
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
      // The page was precompiled, so there is no source to scan.
      page.locale().use(LocaleUse.Format.ANY);
    }
  }

  /** A read of a file's current digest, which covers its static includes and tag files. */
  private record Digest(String path, Sources sources) implements PageRead, Portable {
    private record Published(String path) implements Form {
      @Override
      public Digest restore(Place place) {
        return new Digest(path, requireNonNull(Sources.of(InApplication.of(place.source()))));
      }
    }

    @Override
    public Form portable(Source page) {
      return new Published(path);
    }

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
