package dev.dollhouse.benchmarks.page;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;

/** The requests that are timed, each with the headers of a guest's browser. */
public enum Call {
  PLAIN(Site.CACHED, "identity"),
  GZIP(Site.CACHED, "gzip, deflate, br"),
  ONE_FORM(Site.ONE_FORM, "gzip, deflate, br"),
  FORM_IN_EACH_CARD(Site.FORM_IN_EACH_CARD, "gzip, deflate, br"),
  UNCACHED(Site.UNCACHED, "identity"),
  TINY(Site.TINY, "identity");

  final boolean acceptsGzip;
  private final String text;

  Call(String path, String encodings) {
    acceptsGzip = encodings.contains("gzip");
    text =
        String.join(
            "\r\n",
            "GET " + path + " HTTP/1.1",
            "Host: localhost",
            "User-Agent: Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
            "Accept: text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
            "Accept-Language: en-US,en;q=0.5",
            "Accept-Encoding: " + encodings,
            "\r\n");
  }

  /** Returns the request in a new buffer that a socket can send without copying. */
  ByteBuffer encoded() {
    return ByteBuffer.allocateDirect(text.length()).put(text.getBytes(US_ASCII));
  }
}
