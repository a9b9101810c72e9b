package dev.dollhouse.internal.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.block.Tokens;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.store.Segment;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** Sends a stored page: as it is, compressed, or as a 304. */
record PageReply(RequestState state, HttpServletRequest request, HttpServletResponse response) {
  private static final int MIN_COMPRESSED_BYTES = 256;
  private static final Pattern COMPRESSIBLE =
      Pattern.compile("(?i)text/.*|[^;]*(json|xml|javascript).*");
  private static final Pattern REFUSED = Pattern.compile("q\\h*=\\h*0(\\.0*)?$");

  /** Prepares a body without slots, compressing it once. */
  static Segment.Bytes bytes(byte[] plain, HttpServletResponse response) throws IOException {
    byte[] gzip = null;
    if (plain.length >= MIN_COMPRESSED_BYTES
        && COMPRESSIBLE.matcher(requireNonNullElse(response.getContentType(), "")).matches()
        && !response.containsHeader("Content-Encoding")
        && !Directives.of(response.getHeaders("Cache-Control")).has("no-transform")) {
      var packed = new ByteArrayOutputStream(plain.length / 4);
      try (var out = new GZIPOutputStream(packed)) {
        out.write(plain);
      }
      gzip = packed.toByteArray();
    }
    return new Segment.Bytes(
        plain, gzip, Hashing.sha256().hashBytes(plain).toString().substring(0, 32));
  }

  static String textOf(RequestState state, List<Segment> segments) {
    if (segments.size() == 1 && segments.get(0) instanceof Segment.Text only) {
      return only.text();
    }
    var text = new StringBuilder();
    for (Segment segment : segments) {
      text.append(
          segment instanceof Segment.Slot slot
              ? Tokens.textOf(state, slot)
              : segment instanceof Segment.Text piece ? piece.text() : "");
    }
    return text.toString();
  }

  /** Sends a hit, with the headers that the application set on the miss. */
  void replay(List<Segment> page) throws IOException {
    var head = (Segment.Head) page.get(0);
    response.setStatus(head.status());
    if (head.locale() != null) {
      response.setLocale(head.locale());
    }
    if (head.contentType() != null) {
      response.setContentType(head.contentType());
    }
    for (Segment.Header header : head.headers()) {
      if (header.replaces()) {
        response.setHeader(header.name(), textOf(state, header.value()));
      } else {
        response.addHeader(header.name(), textOf(state, header.value()));
      }
    }
    response.setHeader(
        "Age", Long.toString(Math.max(0, state.engine().now() - head.madeAt()) / 1000));
    sendBody(page);
  }

  /** Sends the body of a page whose headers are set. */
  void sendBody(List<Segment> page) throws IOException {
    // A filter that compresses or decorates needs the plain bytes, and decides their length.
    boolean rewritten = Wrappers.mayRewriteBody(response, null);
    byte[] body;
    if (page.size() > 1 && page.get(1) instanceof Segment.Bytes bytes) {
      byte[] gzip = rewritten || response.containsHeader("Content-Encoding") ? null : bytes.gzip();
      if (gzip != null
          && !(response.containsHeader("Vary")
              && Directives.of(response.getHeaders("Vary")).has("accept-encoding"))) {
        response.addHeader("Vary", "Accept-Encoding");
      }
      body = gzip != null && state.unwatched(this::acceptsGzip) ? gzip : bytes.plain();
      String etag = '"' + bytes.etag() + (body == gzip ? "-gzip\"" : "\"");
      response.setHeader("ETag", etag);
      if (response.getStatus() == HttpServletResponse.SC_OK
          && state.unwatched(() -> isUnchanged(etag))) {
        response.setStatus(HttpServletResponse.SC_NOT_MODIFIED);
      } else if (body == gzip) {
        response.setHeader("Content-Encoding", "gzip");
      }
    } else {
      body = textOf(state, page).getBytes(ISO_8859_1);
    }
    if (!rewritten) {
      response.setContentLength(body.length);
    }
    if (response.getStatus() != HttpServletResponse.SC_NOT_MODIFIED
        && (rewritten || !request.getMethod().equals("HEAD"))) {
      response.getOutputStream().write(body);
    }
  }

  private boolean acceptsGzip() {
    String first = request.getHeader("Accept-Encoding");
    if (first == null || first.startsWith("gzip,")) {
      // Every browser starts so.
      return first != null;
    }
    boolean any = false;
    for (String line : Getter.list(request.getHeaders("Accept-Encoding"))) {
      for (String item : TextNormalizer.list(Ascii.toLowerCase(line))) {
        int semicolon = item.indexOf(';');
        String coding = semicolon < 0 ? item : item.substring(0, semicolon).strip();
        boolean accepted = semicolon < 0 || !REFUSED.matcher(item).find();
        if (coding.equals("gzip")) {
          return accepted;
        }
        any |= coding.equals("*") && accepted;
      }
    }
    return any;
  }

  private boolean isUnchanged(String etag) {
    if (request.getHeader("If-None-Match") != null) {
      List<String> matches = Getter.list(request.getHeaders("If-None-Match"));
      return TextNormalizer.list(String.join(",", matches)).stream()
          .anyMatch(each -> each.equals("*") || each.equals(etag) || each.equals("W/" + etag));
    }
    String since = request.getHeader("If-Modified-Since");
    String modified = since == null ? null : response.getHeader("Last-Modified");
    Instant known = since == null ? null : Freshness.date(since);
    Instant changed = modified == null ? null : Freshness.date(modified);
    return known != null && changed != null && !changed.isAfter(known);
  }
}
