package dev.dollhouse.scenarios.pages;

import static dev.dollhouse.scenarios.pages.Handler.counting;
import static dev.dollhouse.scenarios.pages.Handler.header;
import static dev.dollhouse.scenarios.pages.Handler.html;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.AsyncContext;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies that cannot be stored reach the client as they would without the cache. */
interface StreamScenarios extends InShop {
  int MEGABYTE = 1 << 20;

  /** Asserts that the client has the first line before the servlet writes the second. */
  private String streamed(Browser browser, Handler start) throws Exception {
    var received = new CountDownLatch(1);
    String path =
        page(
            (request, response) -> {
              start.handle(request, response);
              response.getWriter().print("one\n");
              response.getWriter().flush();
              response
                  .getWriter()
                  .print(received.await(5, TimeUnit.SECONDS) ? "two\n" : "held back\n");
            });
    HttpResponse<InputStream> response = browser.open(path);
    try (InputStream body = response.body()) {
      assertThat(body.readNBytes(4)).asString(UTF_8).isEqualTo("one\n");
      received.countDown();
      assertThat(body.readAllBytes()).asString(UTF_8).isEqualTo("two\n");
    }
    return response.headers().firstValue("Cache-Status").orElseThrow();
  }

  @Test
  default void eventsArriveAsTheyAreSent() throws Exception {
    assertThat(streamed(guest(), header("Content-Type: text/event-stream")))
        .contains("the response is a stream");
  }

  @Test
  default void aPrivatePageStreams() throws Exception {
    assertThat(streamed(guest(), header("Cache-Control: private"))).contains("says private");
  }

  @Test
  default void aBypassStreams() throws Exception {
    assertThat(streamed(guest().cookie("login", "ann"), header("Content-Type: text/html")))
        .contains("cookie login");
  }

  @Test
  default void aFlushDoesNotPreventStoring() {
    cachedAs(
        page(
            (request, response) -> {
              html(response, "Head");
              response.flushBuffer();
              html(response, " and body");
              response.getWriter().close();
            }),
        "Head and body");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  default void aHugeDownloadArrivesWhole(boolean declaresLength) {
    byte[] file = new byte[9 * MEGABYTE];
    new Random(1).nextBytes(file);
    String path =
        page(
            (request, response) -> {
              if (declaresLength) {
                response.setContentLength(file.length);
              }
              new ByteArrayInputStream(file).transferTo(response.getOutputStream());
            });

    assertThat(Arrays.mismatch(neverStored(path, "the response is over 8 MB").bytes(), file))
        .isEqualTo(-1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  default void anAsynchronousReplyArrivesWhole(boolean keepsWrappers) {
    String path =
        page(
            (request, response) -> {
              response.setContentType("text/html;charset=UTF-8");
              response.getWriter().print("Grüße");
              AsyncContext async =
                  keepsWrappers ? request.startAsync(request, response) : request.startAsync();
              PrintWriter writer = async.getResponse().getWriter();
              async.start(
                  () -> {
                    writer.print(" später");
                    async.complete();
                  });
            });

    neverStored(path, "the request is asynchronous").shows("Grüße später");
  }

  @Test
  default void anAsynchronousDispatchArrivesWhole() {
    String view = page("views", counting());

    neverStored(
            page((request, response) -> request.startAsync().dispatch(view)),
            "the request is asynchronous")
        .shows("2");
  }

  @Test
  default void aClientThatHangsUpLeavesNoPartOfAPage() throws Exception {
    var begun = new CountDownLatch(1);
    var hungUp = new CountDownLatch(1);
    String half = "x".repeat(MEGABYTE);
    String path =
        page(
            (request, response) -> {
              html(response, half);
              response.flushBuffer();
              begun.countDown();
              assertThat(hungUp.await(10, TimeUnit.SECONDS)).isTrue();
              html(response, half);
            });

    try (Socket socket = shop().application.send("GET", path)) {
      socket.setSoLinger(true, 0);
      assertThat(begun.await(10, TimeUnit.SECONDS)).isTrue();
    }
    hungUp.countDown();

    assertThat(guest().get(path).bytes().length).isEqualTo(2 * MEGABYTE);
    assertThat(guest().get(path).wasHit().bytes().length).isEqualTo(2 * MEGABYTE);
  }
}
