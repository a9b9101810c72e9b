package dev.dollhouse.benchmarks.page;

import java.io.IOException;

/** Refuses a site that sends the wrong body or encoding, or that hits or misses wrongly. */
final class PageReferee {
  private final Site site;

  PageReferee(Site site) {
    this.site = site;
  }

  /** Makes every kind of request to a new site, and leaves its page cached. */
  void checkReplies() throws IOException {
    try (Connection connection = site.connect()) {
      check(connection, Call.PLAIN, site.page, site.contestant == PageContestant.FLOOR ? 0 : 1);
      for (int i = 0; i < 2; i++) {
        check(connection, Call.GZIP, site.page, 0);
        check(connection, Call.PLAIN, site.page, 0);
        if (connection.head().contains("cdn=\"shared\"")
            != (site.contestant == PageContestant.FOR_CDN)) {
          throw refusal(connection, Call.PLAIN, "the wrong headers for a CDN");
        }
        check(connection, Call.UNCACHED, site.page, 1);
        check(connection, Call.TINY, Site.TINY_TEXT, 0);
      }
      if (site.contestant.isDollhouse()) {
        checkForms(connection, Call.ONE_FORM, Site.END_OF_HEADER);
        checkForms(connection, Call.FORM_IN_EACH_CARD, Site.END_OF_CARD);
      }
    }
  }

  /** Checks that the controller has run this often since the last check. */
  void checkRenders(long expected) {
    long renders = site.takeRenders();
    if (renders != expected) {
      throw new IllegalStateException(
          "%s rendered %d pages instead of %d".formatted(site.contestant, renders, expected));
    }
  }

  private void checkForms(Connection connection, Call call, String before) throws IOException {
    for (int renders : new int[] {1, 0, 0}) {
      connection.send(call);
      String form =
          CsrfFilter.FORM
              .replace("${_csrf.parameterName}", "_csrf")
              .replace("${_csrf.token}", site.csrf.lastToken());
      checkReply(connection, call, site.page.replace(before, form + before), renders);
      // The container cannot know the length of what it compresses.
      if (connection.head().contains("chunked")
          != (site.contestant == PageContestant.CONTAINER_GZIP)) {
        throw refusal(connection, call, "gzip from the wrong source");
      }
    }
  }

  private void check(Connection connection, Call call, String text, int renders)
      throws IOException {
    connection.send(call);
    checkReply(connection, call, text, renders);
  }

  private void checkReply(Connection connection, Call call, String text, int renders)
      throws IOException {
    if (!connection.text().equals(text)) {
      throw refusal(connection, call, "a body that differs from the uncached one");
    }
    if (connection.wasCompressed() != call.acceptsGzip) {
      throw refusal(connection, call, "the wrong encoding");
    }
    if (site.takeRenders() != renders) {
      throw refusal(connection, call, renders == 0 ? "a miss" : "other than one render");
    }
  }

  private IllegalStateException refusal(Connection connection, Call call, String fault) {
    return new IllegalStateException(
        "%s answered %s with %s:%n%s".formatted(site.contestant, call, fault, connection.head()));
  }
}
