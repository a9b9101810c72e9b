package dev.dollhouse.scenarios.site;

import dev.dollhouse.FragmentCache;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/**
 * The base of a test class whose tests share one site. The site's entries, controllers and render
 * counts are reset before each test. A test fails if Dollhouse logs a warning that the test does
 * not take from {@link Warnings}.
 *
 * <p>Two things are not reset: the reads that a block has learned, and the warnings that are logged
 * only once. A test that depends on either needs a template of its own.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class SharedSite implements OnSite {
  private Site site;

  /** Returns the view technology under test, as a new instance on each call. */
  protected abstract Views views();

  /** Returns the servlet container, as a new instance on each call. */
  protected Container container() {
    return new Jetty();
  }

  /** Gives the shared site its settings. */
  protected void configure(FragmentCache.Builder builder) {
    builder.roles("admin", "editor").part("plan", request -> request.header("X-Plan"));
  }

  @Override
  public final Site site() {
    return site;
  }

  @Override
  public final Site deploy(Site.Filters filters, Consumer<FragmentCache.Builder> settings)
      throws Exception {
    return new Site(container(), views(), filters, settings);
  }

  @BeforeAll
  final void startSite() throws Exception {
    Warnings.take();
    site = deploy(Site.Filters.REGISTERED, this::configure);
    Warnings.assertNone();
  }

  @BeforeEach
  final void emptySite() {
    site.reset();
  }

  @AfterEach
  final void refuseOtherWarnings() {
    Warnings.assertNone();
  }

  @AfterAll
  final void stopSite() throws Exception {
    site.close();
  }
}
