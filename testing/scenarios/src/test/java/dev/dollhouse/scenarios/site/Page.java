package dev.dollhouse.scenarios.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A response, what the cache did to make it, and assertions on both. */
public final class Page {
  private final HttpResponse<String> response;
  private final Outcome outcome;

  Page(HttpResponse<String> response, Outcome outcome) {
    this.response = response;
    this.outcome = outcome;
  }

  /**
   * Returns the markup with each run of white space as one space, so that one expected text fits
   * both Thymeleaf and JSP.
   */
  public String html() {
    succeeded();
    return response.body().strip().replaceAll("\\s+", " ");
  }

  /** Returns the first group of the first match in the markup. */
  public String find(String regex) {
    Matcher matcher = Pattern.compile(regex).matcher(html());
    assertThat(matcher.find()).as("%s in %s", regex, html()).isTrue();
    return matcher.group(1);
  }

  /** Returns the markup as it was sent. */
  public String body() {
    succeeded();
    return response.body();
  }

  /** Returns the markup of a reply with any status. */
  public String anyBody() {
    return response.body();
  }

  /** Returns the exception that reached the outermost filter, or null. */
  public Throwable failure() {
    return outcome.failure();
  }

  public int hits() {
    return outcome.hits();
  }

  public int misses() {
    return outcome.misses();
  }

  public int status() {
    return response.statusCode();
  }

  public List<String> headers(String name) {
    return response.headers().allValues(name);
  }

  public boolean hasFailed() {
    return outcome.failure() != null;
  }

  public Page succeeded() {
    if (hasFailed()) {
      throw new AssertionError(response.uri() + " failed", outcome.failure());
    }
    assertThat(status()).as("status of %s", response.uri()).isEqualTo(200);
    return this;
  }

  /**
   * Asserts that the request ended with the failure of a {@link Probe#breakRenders broken} body.
   */
  public void failed() {
    assertThat(outcome.failure())
        .as("failure of the request that gave '%s'", response.body())
        .hasStackTraceContaining("broken on purpose");
  }

  /** Asserts that the request failed, and that the messages of the failure hold the words. */
  public void failedWith(String... words) {
    assertThat(outcome.failure())
        .as("failure of the request that gave '%s'", response.body())
        .isNotNull();
    assertThat(
            Stream.iterate(outcome.failure(), Objects::nonNull, Throwable::getCause)
                .map(Throwable::getMessage)
                .collect(Collectors.joining("\n")))
        .contains(words);
  }

  public Page shows(String html) {
    assertThat(html()).isEqualTo(html);
    return this;
  }

  /** Asserts that at least one block was a hit, and none was a miss. */
  public Page wasHit() {
    succeeded();
    assertThat(outcome.misses()).as("misses, in %s", outcome.rendered()).isZero();
    assertThat(outcome.hits()).as("hits").isPositive();
    return this;
  }

  public Page wasMiss() {
    succeeded();
    assertThat(outcome.misses()).as("misses").isPositive();
    return this;
  }

  public Page hadHits(int hits) {
    succeeded();
    assertThat(outcome.hits()).as("hits, beside the misses %s", outcome.rendered()).isEqualTo(hits);
    return this;
  }

  /**
   * Asserts exactly which blocks missed, in any order. Give each as its name, followed by its
   * model's tag if it has one.
   */
  public Page rendered(String... blocks) {
    succeeded();
    assertThat(outcome.rendered()).as("rendered blocks").containsExactlyInAnyOrder(blocks);
    return this;
  }
}
