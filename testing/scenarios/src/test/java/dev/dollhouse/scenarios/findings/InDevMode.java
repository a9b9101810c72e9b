package dev.dollhouse.scenarios.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Site;
import java.io.IOException;
import java.util.Map;
import java.util.function.IntFunction;

/** What a test of findings has to hand, in any view technology. */
interface InDevMode extends OnSite {
  /** Writes a template under a new name and returns that. It prints with {@code [[${…}]]}. */
  String page(String source);

  String page(String view, String source);

  /** Adds a template to a site. */
  void write(Site site, String view, String source) throws IOException;

  /** Returns the markup of a cached loop named {@code card}, over {@code items} as {@code p}. */
  String cards(String attributes, String body);

  /** Returns the markup of a loop that is not cached. */
  String each(String variable, String items, String body);

  /** Returns a value for {@code key} that names several variables. */
  String key(String... variables);

  /** Returns markup that hands a variable to code that may use any of it. */
  String handOn(String variable);

  String userName();

  String adminCheck();

  /** Returns a hole that greets the user. */
  String hole();

  default String block(String attributes, String body) {
    return "<cache:fragment ttl=\"1h\" " + attributes + ">" + body + "</cache:fragment>";
  }

  default String blockPage(String attributes, String body) {
    return page(block(attributes, body));
  }

  /** Asks as a guest for a view twelve times, adding a suffix to its URL each time. */
  default void browse(String view, IntFunction<String> suffix, IntFunction<Map<String, ?>> model) {
    crawl(12, view, suffix, model);
  }

  default void crawl(
      int requests, String view, IntFunction<String> suffix, IntFunction<Map<String, ?>> model) {
    for (int n = 1; n <= requests; n++) {
      guest().get(view + suffix.apply(n), model.apply(n)).succeeded();
    }
  }

  default void assertAmong(String id, String... words) {
    Findings.assertAmong(cache(), id, words);
  }

  default void assertOnly(String id, String... words) {
    assertThat(Findings.assertFound(cache(), id).get(0).toString()).contains(words);
  }

  /** Asserts that the blocks were cached and gave no finding. */
  default void assertQuiet() {
    Findings.assertFound(cache());
    assertThat(cache().report().blocks()).anyMatch(block -> block.hits() > 0);
  }
}
