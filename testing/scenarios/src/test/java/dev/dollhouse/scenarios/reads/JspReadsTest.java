package dev.dollhouse.scenarios.reads;

import dev.dollhouse.scenarios.reads.shop.Calls;
import dev.dollhouse.scenarios.reads.shop.Catalog;
import dev.dollhouse.scenarios.reads.shop.Ctx;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class JspReadsTest extends ReadsSuite implements JspScenarios {
  @Override
  public Language language() {
    return Language.JSP;
  }

  @Test
  void aScriptletIsCachedForEachVisitorAndEndsWithWhatTheRequestLoaded() {
    String view =
        twins()
            .page(
                "<cache:fragment ttl='1h'><%= ((java.util.function.Supplier) request.getAttribute(\"line\")).get() %></cache:fragment>");

    skipsHiddenWork(view, JspReadsTest::line);
  }

  @Test
  void aCustomTagIsCachedForEachVisitorAndEndsWithWhatTheRequestLoaded() {
    skipsHiddenWork(
        twins()
            .page(
                "<cache:fragment ttl='1h'><site:print name='line' anyScope='true'/></cache:fragment>"),
        JspReadsTest::line);
  }

  @Test
  void aFunctionReadsAThreadLocal() {
    String view = twins().page("<cache:fragment ttl='1h'>${site:threadsUser()}</cache:fragment>");

    eachSeesTheirOwn(view, "ann", "bob");
  }

  /** Returns a model whose {@code line} is made only when it is asked for, or printed. */
  private static Map<String, ?> line(Catalog catalog) {
    String name = catalog.product(1).getName();
    return Map.of(
        "line",
        new Supplier<String>() {
          @Override
          public String get() {
            return Calls.count("hidden", name + " for " + Ctx.user());
          }

          @Override
          public String toString() {
            return get();
          }
        });
  }
}
