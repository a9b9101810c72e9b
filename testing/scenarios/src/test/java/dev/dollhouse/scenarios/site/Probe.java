package dev.dollhouse.scenarios.site;

import jakarta.servlet.ServletContext;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lets a test count, delay or break the renders of a body. Templates call it as a function ({@code
 * #probe.render} in Thymeleaf, {@code site:render} in JSP). As a variable, it would become part of
 * their blocks' keys.
 */
public final class Probe {
  private final Map<String, AtomicInteger> renders = new ConcurrentHashMap<>();
  private volatile Hook hook = render -> {};
  private volatile Object seen;

  /** Runs inside a body, on the request's thread. */
  @FunctionalInterface
  public interface Hook {
    /** Called with the number of this render of the body, from 1. */
    void run(int render) throws Exception;
  }

  public static Probe of(ServletContext context) {
    return (Probe) context.getAttribute(Probe.class.getName());
  }

  /** Called by templates. Returns the number of this render of the named body, from 1. */
  public int render(String body) throws Exception {
    int render = renders.computeIfAbsent(body, name -> new AtomicInteger()).incrementAndGet();
    hook.run(render);
    return render;
  }

  /** Called by templates, to show the test the value that a body was given. Returns it. */
  public Object see(Object value) {
    seen = value;
    return value;
  }

  public Object lastSeen() {
    return seen;
  }

  public void onRender(Hook hook) {
    this.hook = hook;
  }

  /** Makes every render from now on throw. */
  public void breakRenders() {
    onRender(
        render -> {
          throw new IllegalStateException("The body is broken on purpose");
        });
  }

  public void mendRenders() {
    onRender(render -> {});
  }

  void reset() {
    renders.clear();
    seen = null;
    mendRenders();
  }
}
