package dev.dollhouse.internal.web;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.block.Tokens;
import dev.dollhouse.internal.store.Segment;
import dev.dollhouse.internal.store.Segment.Ending;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends a stored page: as it is, compressed, or as a 304. */
final class PageReply {
  private static final Pattern REFUSED = Pattern.compile("q\\h*=\\h*0(\\.0*)?$");

  private final ServletExchange exchange;
  private final RequestState state;
  private final HttpServletRequest request;
  private final HttpServletResponse response;
  private final Segment.Head head;
  private final Segment.Delivery delivery;
  private final List<Segment> page;
  private final StoredBody body;
  private final @Nullable CdnPage cdn;
  private byte @Nullable [] gzip;
  private @Nullable String ownEtag;
  private boolean notModified;
  private boolean mayCompress = true;

  /**
   * Prepares a reply.
   *
   * @param page the entry's segments: the head, the delivery and then the body
   * @param cdn null unless the page has been {@linkplain CdnPage#offer offered} to a CDN
   */
  PageReply(
      ServletExchange exchange,
      HttpServletRequest request,
      HttpServletResponse response,
      List<Segment> page,
      @Nullable CdnPage cdn) {
    this.cdn = cdn;
    this.exchange = exchange;
    this.state = exchange.state;
    this.request = request;
    this.response = response;
    this.page = page;
    this.head = (Segment.Head) page.get(0);
    this.delivery = (Segment.Delivery) page.get(1);
    this.body = new StoredBody(state, page.subList(2, page.size()));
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

  /**
   * Sends a hit, with the headers that the application set on the miss.
   *
   * @param ofVisitor the visitor's locale, if the lookup has resolved it
   */
  void replay(@Nullable Locale ofVisitor) throws IOException {
    response.setStatus(head.status());
    Locale locale = delivery.hasVisitorsLocale() ? ofVisitor : head.locale();
    if (locale != null) {
      response.setLocale(locale);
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
    long age = (state.engine().now() - head.madeAt()) / 1000;
    response.setHeader(
        "Age", Long.toString(Longs.constrainToRange(age, 0, Directives.MAX_SECONDS)));
    for (int i = 2; i < page.size(); i++) {
      if (page.get(i) instanceof Segment.Effect attribute && !Links.isLink(attribute)) {
        request.setAttribute(attribute.target().name(), attribute.value());
      }
    }
    exchange.status.hit(response);
    send();
  }

  /** Sends the body of a page whose headers are set, at once or when the filters have returned. */
  void send() throws IOException {
    DeferringResponse outer = DeferringResponse.in(response);
    boolean begun = outer != null && outer.uses() > 0;
    if (begun || delivery.ending() == Ending.OPEN || Wrappers.mayRewriteBody(response, null)) {
      Vary.add(response, delivery.vary());
      sendOpen(response, begun ? requireNonNull(outer).gaveWriter() : delivery.asText());
      return;
    }
    chooseEncoding();
    if (cdn != null) {
      cdn.prepare(response, delivery, body.hasTokens());
    }
    if (outer == null) {
      sendWhole(response);
    } else if (delivery.ending() == Ending.CLOSED) {
      sendWhole(response);
      outer.end();
    } else {
      outer.defer(this);
    }
  }

  /**
   * Sends a page that may hold a secret in its text. Its compressed size could give the secret away
   * (the BREACH attack).
   */
  void sendUncompressed() throws IOException {
    mayCompress = false;
    send();
  }

  Segment.Delivery delivery() {
    return delivery;
  }

  /**
   * Chooses between plain and gzip, and the {@code ETag} and status, for a body that no filter
   * changes.
   */
  private void chooseEncoding() {
    String etag = response.getHeader("ETag");
    // The application's own strong ETag stands for exactly these bytes, so they may not be
    // compressed.
    boolean compressible =
        body.isCompressible()
            && !response.containsHeader("Content-Encoding")
            && (etag == null || etag.startsWith("W/"));
    Vary.add(response, compressible ? Vary.withEncoding(delivery.vary()) : delivery.vary());
    gzip = compressible && mayCompress && state.unwatched(this::acceptsGzip) ? body.gzip() : null;
    if (etag == null && !body.hasTokens()) {
      ownEtag = '"' + body.digest() + (gzip != null ? "-gzip\"" : "\"");
    }
    checkConditions(response, etag != null ? etag : ownEtag, !body.hasTokens());
  }

  /**
   * Sets status 304 if the client has the page already. If the body differs from the stored one, as
   * when it has tokens, that is done only if the application would do it.
   */
  private void checkConditions(
      HttpServletResponse target, @Nullable String etag, boolean asStored) {
    boolean unchanged =
        head.status() == HttpServletResponse.SC_OK
            && (asStored || delivery.checksConditions())
            && state.unwatched(() -> Conditions.isUnchanged(request, etag, target, state.engine()));
    if (unchanged != notModified) {
      notModified = unchanged;
      target.setStatus(unchanged ? HttpServletResponse.SC_NOT_MODIFIED : head.status());
    }
  }

  /** Sends the page as the whole body, unless a filter has committed another reply meanwhile. */
  void sendWhole(HttpServletResponse target) throws IOException {
    if (target.isCommitted()) {
      return;
    }
    byte[] bytes = gzip != null ? gzip : body.plain();
    if (ownEtag != null && !target.containsHeader("ETag")) {
      target.setHeader("ETag", ownEtag);
    }
    if (cdn != null) {
      cdn.confirm(notModified || target.getStatus() == head.status());
    }
    if (notModified || request.getMethod().equals("HEAD")) {
      setBodyHeaders(target, bytes);
      return;
    }
    ServletOutputStream out = streamOf(target);
    if (out == null) {
      writeText(target);
    } else {
      setBodyHeaders(target, bytes);
      out.write(bytes);
    }
  }

  private void setBodyHeaders(HttpServletResponse target, byte[] bytes) {
    if (gzip != null && !notModified) {
      target.setHeader("Content-Encoding", "gzip");
    }
    target.setContentLength(bytes.length);
  }

  /**
   * Sends the page uncompressed and without a length, because a filter changes the body or adds to
   * it.
   */
  void sendOpen(HttpServletResponse target, boolean asText) throws IOException {
    if (cdn != null) {
      cdn.refuse(CdnPage.BODY_IS_OPEN);
    }
    if (exchange.leftAttributes != null) {
      exchange.leftAttributes.opensBody();
    }
    checkConditions(target, target.getHeader("ETag"), false);
    if (notModified) {
      return;
    }
    ServletOutputStream out = asText ? null : streamOf(target);
    if (out == null) {
      writeText(target);
    } else {
      out.write(body.plain());
    }
  }

  /** Returns null if a filter before {@code StartFilter} has taken the writer. */
  private static @Nullable ServletOutputStream streamOf(HttpServletResponse target)
      throws IOException {
    try {
      return target.getOutputStream();
    } catch (IllegalStateException writerWasTaken) {
      return null;
    }
  }

  private void writeText(HttpServletResponse target) throws IOException {
    target.getWriter().write(new String(body.plain(), target.getCharacterEncoding()));
  }

  private boolean acceptsGzip() {
    String first = request.getHeader("Accept-Encoding");
    if (first == null || first.startsWith("gzip,")) {
      // A fast path: every browser's header starts with "gzip,".
      return first != null;
    }
    boolean any = false;
    for (String member : Directives.members(Getter.list(request.getHeaders("Accept-Encoding")))) {
      String item = Ascii.toLowerCase(member);
      int semicolon = item.indexOf(';');
      String coding = semicolon < 0 ? item : item.substring(0, semicolon).strip();
      boolean accepted = semicolon < 0 || !REFUSED.matcher(item).find();
      if (coding.equals("gzip") || coding.equals("x-gzip")) {
        return accepted;
      }
      any |= coding.equals("*") && accepted;
    }
    return any;
  }
}
