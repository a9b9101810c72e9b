package dev.dollhouse.scenarios.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.thymeleaf.CacheDialect;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.messageresolver.StandardMessageResolver;

/** Dev mode's words for the reads that only Thymeleaf has, and for thread-locals. */
public class NamesOfReadsTest {
  private static final ThreadLocal<String> TRACE = new ThreadLocal<>();
  private static final String CLASS = '@' + NamesOfReadsTest.class.getName() + '@';

  private final AtomicReference<String> user = new AtomicReference<>("ann");
  private final FragmentCache cache =
      FragmentCache.builder().mode("dev").userResolver(request -> user.get()).build();
  private final TemplateEngine templates = new TemplateEngine();
  private final StandardMessageResolver messages = new StandardMessageResolver();

  @BeforeEach
  void start() {
    Warnings.take();
    templates.setMessageResolver(messages);
    templates.addDialect(new CacheDialect(cache));
  }

  @AfterEach
  void close() {
    TRACE.remove();
    cache.close();
    Warnings.take();
  }

  /** Renders a block, and returns why it missed. */
  private String reason(String attributes, String body, Map<String, Object> model) {
    templates.process(
        "<cache:fragment ttl='1h' " + attributes + ">" + body + "</cache:fragment>",
        new Context(Locale.ROOT, model));
    return cache.report().requests().get(0).blocks().get(0).reason();
  }

  @Test
  void aMessage() {
    messages.addDefaultMessage("hello", "Hello");
    reason("", "[[#{hello}]]", Map.of());
    messages.addDefaultMessage("hello", "Welcome");

    assertThat(reason("", "[[#{hello}]]", Map.of()))
        .isEqualTo("`#{hello}` changed from “Hello” to “Welcome”");
  }

  @Test
  void aSelectedObjectAndALocalVariable() {
    String body =
        "<p th:object='${p}'>[[*{price}]]</p><p th:with='title=${p.name}'>[[${title}]]</p>";
    reason("", body, Map.of("p", new Offers.Row(1, "Tea", 12)));

    assertThat(reason("", body, Map.of("p", new Offers.Row(1, "Chai", 14))))
        .isEqualTo("`p.price` changed from 12 to 14; `title` changed from “Tea” to “Chai”");
  }

  @Test
  void aComparisonAndANull() {
    String body = "[[${p.price > 0}]] [[${p.name != null ? p.name.length() : 0}]]";
    reason("", body, Map.of("p", new Offers.Row(1, "Tea", 12)));

    assertThat(reason("", body, Map.of("p", new Offers.Row(1, null, 0))))
        .isEqualTo("`p.price compared with 0` changed; `p.name` changed from “Tea” to null");
  }

  @Test
  void anObjectThatComesAndGoes() {
    String body = "[[${sale == null ? 0 : sale.price}]]";
    reason("", body, Map.of());

    assertThat(reason("", body, Map.of("sale", new Offers.Line("Tea", 12))))
        .isEqualTo("`sale` changed from null");
  }

  @Test
  void aThreadLocalThatMultipliesKeysIsNamedButNotShown() {
    String reason = "";
    for (int n = 0; n < 12; n++) {
      TRACE.set("secret " + n);

      reason = reason("vary='user'", "[[${" + CLASS + "news()}]]", Map.of());
    }

    String name = "`thread-local " + getClass().getName() + ".TRACE`";
    assertThat(reason).isEqualTo(name + " changed");
    assertThat(cache.report().toString()).doesNotContain("secret");
    Findings.assertAmong(cache, "unbounded-key", name, "dollhouse.shared-thread-locals");
  }

  @Test
  void aThreadLocalThatTheOutputShowsIsNotToBeShared() {
    for (int n = 0; n < 12; n++) {
      TRACE.set("shop " + n);
      reason("vary='user'", "[[${" + CLASS + "traced()}]]", Map.of());
    }

    assertThat(cache.report().findings())
        .anyMatch(finding -> finding.id().equals("unbounded-key"))
        .noneMatch(finding -> finding.fix().contains("shared-thread-locals"));
  }

  public static String news() {
    return "News";
  }

  @Test
  void aCallThatGivesTheUsersNameIsTheUser() {
    String body = "[[${" + CLASS + "traced()}]]";
    for (String name : List.of("ann", "ben")) {
      user.set(name);
      TRACE.set(name);
      reason("", body, Map.of());
    }

    Findings.assertAmong(cache, "undeclared-input", "`NamesOfReadsTest.traced()`", "vary=\"user\"");
  }

  public static String traced() {
    return TRACE.get();
  }
}
