package dev.dollhouse.scenarios.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.models.Product;
import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Warnings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.http.HttpResponse;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JSP blocks and guest pages past each limit. The build gives these tests a heap of 96 MB. */
@Tag("small-heap")
class LimitsTest {
  private static final String START = "<cache:fragment ttl='1h' ignore='number'>";
  private static final String TAGGED = START.replace("ttl=", "tags='${data}' ttl=");
  private static final String END = "</cache:fragment>";

  private static Shop shop;

  @BeforeAll
  static void open() throws Exception {
    Warnings.take();
    shop = new Shop(new Jetty());
  }

  @AfterAll
  static void close() throws Exception {
    shop.application.close();
  }

  @Test
  void tooManyBytes() throws IOException {
    String text = "椅".repeat(3_000_000);
    assertRefused(START + "${data}", text, text, "over 8 MB");
  }

  @Test
  void tooManyModels() throws IOException {
    var products = IntStream.range(0, 50_001).mapToObj(i -> new Product(i, 1, "")).toList();
    assertRefused(
        START.replace("number", "number,data") + "${empty data.toString()}",
        products,
        "false",
        "over 50,000 tags");
  }

  @Test
  void tooManyTags() throws IOException {
    assertRefused(TAGGED, IntStream.range(0, 50_001).boxed().toList(), "", "over 50,000 tags");
  }

  @Test
  void tooLongATag() throws IOException {
    assertRefused(TAGGED, "t".repeat(1001), "", "over 1,000 characters");
  }

  @ParameterizedTest
  @ValueSource(strings = {"views", "plain"})
  void tooDeepABlockIsCachedByThoseAroundIt(String folder) throws IOException {
    String path = shop.page(folder, numbered(START.repeat(70) + "${number}" + END.repeat(70), ""));

    get(path).shows("1");
    get(path).shows("1");
    assertThat(Warnings.take()).isNotEmpty().allMatch(warning -> warning.contains("nested in 64"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDownloadLargerThanTheHeapStreams(boolean asText) throws IOException {
    int size = 128 << 20;
    byte[] bytes = new byte[1 << 16];
    char[] chars = new char[bytes.length];
    String path =
        shop.page(
            "plain",
            (request, response) -> {
              for (int sent = 0; sent < size; sent += bytes.length) {
                if (asText) {
                  response.getWriter().write(chars);
                } else {
                  response.getOutputStream().write(bytes);
                }
              }
            });

    HttpResponse<InputStream> response = shop.application.guest().open(path);
    try (InputStream body = response.body()) {
      assertThat(body.transferTo(OutputStream.nullOutputStream())).isEqualTo(size);
    }
    assertThat(response.headers().firstValue("Cache-Status").orElseThrow()).contains("over 8 MB");
  }

  /** Asserts that a block is rendered each time and says why, alone and as part of a guest page. */
  private static void assertRefused(String block, Object data, String text, String reason)
      throws IOException {
    Handler view = numbered(block + "${number}" + END, data);
    String alone = shop.page("views", view);
    String page = shop.page("plain", view);

    get(alone).shows(text + 1);
    get(alone).shows(text + 2);
    assertThat(get(page).shows(text + 3).header("Cache-Status")).contains(reason);
    assertThat(get(page).shows(text + 4).header("Cache-Status")).contains(reason);
    Warnings.assertOne(reason);
  }

  /** Shows a JSP, and gives it the data and the number of this request. */
  private static Handler numbered(String source, Object data) throws IOException {
    Handler view = Handler.forwardTo(shop.jsp("views", source));
    var requests = new AtomicInteger();
    return (request, response) -> {
      request.setAttribute("data", data);
      request.setAttribute("number", requests.incrementAndGet());
      view.handle(request, response);
    };
  }

  private static Reply get(String path) {
    return shop.application.guest().get(path).hasStatus(200);
  }
}
