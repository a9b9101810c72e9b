package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.internal.settings.Release;
import jakarta.servlet.ServletContext;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Computes the default {@code dollhouse.release} of a web application from its files. It is public
 * only for Dollhouse's own adapters.
 */
public final class WebRelease {
  private static final Pattern SOURCE =
      Pattern.compile("/WEB-INF/.*|.*\\.(jspx?|jspf|html|css|m?js)");

  private WebRelease() {}

  /** Tells whether the application's classes are laid out as in a WAR. */
  public static boolean isWar(ServletContext context) {
    return context.getResourcePaths("/WEB-INF/classes/") != null;
  }

  /** Fingerprints the application's own files, and the class path if it is not a WAR. */
  public static String of(ServletContext context) {
    var release = new Release();
    try {
      addFolder(release, context, "/");
    } catch (IOException e) {
      throw Release.unreadable(e);
    }
    return release.fingerprint()
        + (isWar(context)
            ? ""
            : Release.ofClassPath(Thread.currentThread().getContextClassLoader()));
  }

  private static void addFolder(Release release, ServletContext context, String folder)
      throws IOException {
    for (String path : requireNonNullElse(context.getResourcePaths(folder), Set.<String>of())) {
      if (path.endsWith("/")) {
        addFolder(release, context, path);
      } else if (SOURCE.matcher(path).matches()) {
        InputStream content = context.getResourceAsStream(path);
        if (content != null) {
          release.add(path, content);
        }
      }
    }
  }
}
