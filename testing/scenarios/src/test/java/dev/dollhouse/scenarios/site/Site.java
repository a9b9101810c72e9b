package dev.dollhouse.scenarios.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.SessionTrackingMode;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** A running application: a container, a view technology, and a cache on a fake clock. */
public final class Site implements AutoCloseable {
  private static final String LOGIN_COOKIE = "login";

  private final FakeClock clock = new FakeClock();
  private final Probe probe = new Probe();

  /** The helpers that test templates call. Every block ignores them, so they run only on a miss. */
  private static final String[] PROBES = {
    "#probe", "#http", "site:render", "site:see", "site:user", "site:addCookie"
  };

  private final Routes routes = new Routes();
  private final Map<String, Login> logins = new ConcurrentHashMap<>();
  private final Container container;
  private final Views views;
  private final FragmentCache cache;
  private final OutcomeFilter outcomes;
  private final Path webRoot;
  private final int port;

  /** Whether the application has Dollhouse's filters. */
  public enum Filters {
    REGISTERED,
    MISSING
  }

  public Site(
      Container container, Views views, Filters filters, Consumer<FragmentCache.Builder> settings)
      throws Exception {
    this.container = container;
    this.views = views;
    ServletContainerInitializer dollhouse =
        container.dollhouse(
            builder -> settings.accept(builder.clock(clock).ignore(PROBES)), filters);
    outcomes = new OutcomeFilter(filters == Filters.REGISTERED);
    webRoot = Files.createTempDirectory("dollhouse-site");
    copyTemplates();
    var started = new AtomicReference<ServletContext>();
    port =
        container.start(
            (classes, context) -> {
              started.set(context);
              dollhouse.onStartup(Set.of(), context);
              install(context);
            },
            webRoot);
    cache = (FragmentCache) started.get().getAttribute(FragmentCache.class.getName());
  }

  /**
   * Copies the templates to the web root, where a test may edit them. For other modules' tests they
   * come from a jar.
   */
  private void copyTemplates() throws IOException, URISyntaxException {
    URI folder = Site.class.getResource("/" + views.folder()).toURI();
    try (FileSystem jar = folder.isOpaque() ? FileSystems.newFileSystem(folder, Map.of()) : null;
        Stream<Path> files = Files.walk(Path.of(folder))) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, webRoot.resolve(Path.of(folder).relativize(file).toString()));
      }
    }
  }

  private void install(ServletContext context) throws ServletException {
    context.setAttribute(Probe.class.getName(), probe);
    context.setSessionTrackingModes(Set.of(SessionTrackingMode.COOKIE, SessionTrackingMode.URL));
    context.addListener(outcomes);
    // Filters mapped "before" keep their order, which puts these between Dollhouse's two.
    context.addFilter("outcome", outcomes).addMappingForUrlPatterns(null, false, "/*");
    context
        .addFilter("sign-in", new SignInFilter(this::loginOf))
        .addMappingForUrlPatterns(null, false, "/*");
    context.addFilter("nonce", new NonceFilter()).addMappingForUrlPatterns(null, false, "/*");
    context.addServlet("session", new SessionServlet()).addMapping(SessionServlet.PATH);
    views.install(context, webRoot, routes);
  }

  private Login loginOf(HttpServletRequest request) {
    return Stream.ofNullable(request.getCookies())
        .flatMap(Arrays::stream)
        .filter(cookie -> cookie.getName().equals(LOGIN_COOKIE))
        .map(cookie -> logins.get(cookie.getValue()))
        .findFirst()
        .orElse(null);
  }

  /** Returns a new browser with no cookies. */
  public Visitor guest() {
    return new Visitor(port, routes, outcomes);
  }

  /** Returns a new browser that is signed in, and has no session yet. */
  public Visitor signIn(Login login) {
    return signIn(login, UUID.randomUUID().toString());
  }

  /**
   * Like {@link #signIn(Login)}, with a given value for the login cookie, so that one user can sign
   * in to several sites.
   */
  public Visitor signIn(Login login, String token) {
    logins.put(token, login);
    return guest().cookie(LOGIN_COOKIE, token);
  }

  /** Replaces text in a template, and has the view technology reload it. */
  public void edit(String view, String before, String after) throws IOException {
    editFile(view + views.suffix(), before, after);
  }

  /** As {@link #edit}, for a file of any kind under the web root. */
  public void editFile(String file, String before, String after) throws IOException {
    Path template = webRoot.resolve(file);
    String source = Files.readString(template);
    assertThat(source).contains(before);
    Files.writeString(template, source.replace(before, after));
    views.reload(template);
  }

  /** Adds a file to the web root. */
  public void write(String file, String source) throws IOException {
    Path path = webRoot.resolve(file);
    Files.createDirectories(path.getParent());
    Files.writeString(path, source, StandardOpenOption.CREATE_NEW);
  }

  /** Forgets entries, controllers and render counts. Blocks keep the inputs that they learned. */
  public void reset() {
    cache.clear();
    routes.clear();
    probe.reset();
  }

  public FragmentCache cache() {
    return cache;
  }

  public FakeClock clock() {
    return clock;
  }

  public Probe probe() {
    return probe;
  }

  @Override
  public void close() throws Exception {
    container.stop();
    views.close();
    cache.close();
    FileSystemUtils.deleteRecursively(webRoot);
  }
}
