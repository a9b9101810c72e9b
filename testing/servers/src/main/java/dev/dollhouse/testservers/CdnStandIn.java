package dev.dollhouse.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a hosted CDN, as its documentation describes it: a purge API on loopback, and a
 * cache that a test hands replies to.
 */
public abstract sealed class CdnStandIn implements AutoCloseable
    permits FastlyStandIn, CloudflareStandIn {
  public static final String TOKEN = "cdn-s3cret";

  private static final Pattern MAX_AGE = Pattern.compile("max-age=[1-9]\\d*");
  private static final Pattern TEXT = Pattern.compile("\"([^\"]*)\"");

  private final HttpServer server;
  private final Map<String, Kept> pages = new ConcurrentHashMap<>();
  private final Queue<Answer> planned = new ConcurrentLinkedQueue<>();
  private final List<List<String>> purges = new CopyOnWriteArrayList<>();
  private final List<Integer> statuses = new CopyOnWriteArrayList<>();

  private record Kept(String body, List<String> tags) {}

  /** What the API answers. */
  public record Answer(int status, String body, Map<String, String> headers) {}

  @SuppressWarnings("AddressSelection") // It listens on this one address.
  CdnStandIn() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getByName(Ports.HOST), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handle);
    server.start();
  }

  /** Answers a call, and calls {@link #purge} if it is good. */
  abstract Answer answer(HttpExchange call, String body);

  /** Returns the tags that it would note for a reply, or null if it would not keep that. */
  abstract @Nullable List<String> tagsOf(HttpHeaders reply);

  private synchronized void handle(HttpExchange call) throws IOException {
    try (call) {
      String body = new String(call.getRequestBody().readAllBytes(), UTF_8);
      Answer answer = planned.isEmpty() ? answer(call, body) : planned.remove();
      statuses.add(answer.status);
      answer.headers.forEach(call.getResponseHeaders()::set);
      byte[] bytes = answer.body.getBytes(UTF_8);
      call.sendResponseHeaders(answer.status, bytes.length == 0 ? -1 : bytes.length);
      call.getResponseBody().write(bytes);
    }
  }

  /** Returns the texts in a JSON object with one list, and none for any other body. */
  static List<String> listIn(HttpExchange call, String json, String field) {
    String list =
        "\\{\\s*\"" + field + "\"\\s*:\\s*\\[\\s*\"[^\"]*+\"(\\s*,\\s*\"[^\"]*+\")*+\\s*]\\s*}";
    return json.matches(list)
            && "application/json".equals(call.getRequestHeaders().getFirst("Content-Type"))
        ? TEXT.matcher(json).results().skip(1).map(text -> text.group(1)).toList()
        : List.of();
  }

  static boolean hasLifetime(HttpHeaders reply, String header) {
    return MAX_AGE.matcher(reply.firstValue(header).orElse("")).find()
        && reply.firstValue("Set-Cookie").isEmpty();
  }

  final void purge(List<String> tags) {
    purges.add(tags);
    pages.values().removeIf(page -> !Collections.disjoint(page.tags, tags));
  }

  /** Returns the start of the API's URLs. */
  public final String api() {
    return "http://" + Ports.HOST + ":" + server.getAddress().getPort();
  }

  /** Returns a page from its cache, or else from the origin. */
  public final synchronized String get(String url, Supplier<HttpResponse<byte[]>> origin) {
    Kept page = pages.get(url);
    if (page != null) {
      return page.body;
    }
    HttpResponse<byte[]> reply = origin.get();
    String body = new String(reply.body(), UTF_8);
    List<String> tags = tagsOf(reply.headers());
    if (tags != null) {
      pages.put(url, new Kept(body, tags));
    }
    return body;
  }

  public final boolean keeps(String url) {
    return pages.containsKey(url);
  }

  /** Has it give this answer to one call, and purge nothing. */
  public final void answerOnce(Answer answer) {
    planned.add(answer);
  }

  /** Returns the tags of each call that it has accepted. */
  public final List<List<String>> purges() {
    return List.copyOf(purges);
  }

  /** Returns the status of each call. */
  public final List<Integer> statuses() {
    return List.copyOf(statuses);
  }

  @Override
  public final void close() {
    server.stop(0);
  }
}
