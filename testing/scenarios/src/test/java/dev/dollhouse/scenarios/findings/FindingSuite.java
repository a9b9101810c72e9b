package dev.dollhouse.scenarios.findings;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.dev.DevModeTracker;
import dev.dollhouse.scenarios.site.SharedSite;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.BeforeEach;

/** What dev mode finds and reports, whatever renders the blocks. */
abstract class FindingSuite extends SharedSite
    implements UnboundedKeyScenarios,
        WasteScenarios,
        HiddenInputScenarios,
        AdviceScenarios,
        HealthyScenarios,
        MissReasonScenarios,
        ReportScenarios {
  private int pages;

  @Override
  protected final void configure(FragmentCache.Builder builder) {
    builder.mode("dev").roles("admin", "editor").set("dollhouse.pages", "/pages/guest/* 1h");
  }

  @BeforeEach
  final void forgetFindings() {
    ((DevModeTracker) cache().engine().inspector()).reset();
  }

  @Override
  public final String page(String source) {
    return page("page" + ++pages, source);
  }

  @Override
  public final String page(String view, String source) {
    try {
      write(site(), view, source);
      return view;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
