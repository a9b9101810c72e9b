package dev.dollhouse.scenarios.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Controller;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import dev.dollhouse.testservers.Example;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Makes mistakes that the page on misses describes, and then applies its fixes. */
public class MissesManualTest extends InThymeleaf {
  @Test
  void aBlockThatChangesTheSessionHitsOnceTheChangeIsBeforeIt() throws IOException {
    Controller controller = request -> Map.of("cart", new Cart(request));
    String inside = view("cart", "<b cache:ttl='1h' cache:vary='user'>[[${cart.open()}]]</b>");
    String before =
        view("cart-fixed", "[[${cart.open()}]]<b cache:ttl='1h' cache:vary='user'></b>");
    Visitor ann = user("ann");

    ann.get(inside, controller).wasMiss();
    ann.get(inside).wasMiss();
    assertThat(Warnings.take())
        .containsExactly(Example.in("docs/misses.md", "changes the session").message());

    ann.get(before, controller).wasMiss();
    ann.get(before).wasHit();
  }

  @Test
  void aBlockHitsOnceWhatKeepsChangingIsInAHole() throws IOException {
    String inside = view("now", "<p cache:ttl='1h'>[[${now}]]</p>");
    String inHole = view("now-fixed", "<p cache:ttl='1h'><b cache:hole>[[${now}]]</b></p>");

    guest().get(inside, Map.of("now", 1)).wasMiss();
    guest().get(inside, Map.of("now", 2)).wasMiss();

    guest().get(inHole, Map.of("now", 1)).wasMiss();
    guest().get(inHole, Map.of("now", 2)).shows("<p><b>2</b></p>").wasHit();
  }

  @Test
  void aLambdaThatCapturesAnObjectWithNoKeyIsWarnedOf() throws IOException {
    String view = view("captured", "<b cache:ttl='1h'>[[${count}]]</b>");
    var counter = new AtomicInteger(7);
    var cache = cache();

    guest().get(view, request -> Map.of("count", cache.lazy(counter::get))).shows("<b>7</b>");

    Warnings.assertOne("on every hit, because its cache.lazy", "AtomicInteger");
  }

  @Test
  void aLazyValueOutsideABlockLoadsWithoutAWarningUntilABlockIsAroundIt() throws IOException {
    String loop = "<i th:each='name : ${names}' cache:ttl='1h'>[[${name}]]</i>";
    String outside = view("names", loop);
    String inside = view("names-fixed", "<p cache:ttl='1h'>" + loop + "</p>");
    Controller controller = request -> Map.of("names", cache().lazy(Names::load));

    guest().get(outside, controller).wasMiss();
    guest().get(inside, controller).wasMiss();
    Names.LOADS.set(0);

    guest().get(inside, controller).shows("<p><i>Oak</i></p>").wasHit();
    assertThat(Names.LOADS).hasValue(0);
    guest().get(outside, controller).wasHit();
    assertThat(Names.LOADS).hasValue(1);
  }

  public static final class Cart {
    private final HttpServletRequest request;

    Cart(HttpServletRequest request) {
      this.request = request;
    }

    public String open() {
      request.getSession().setAttribute("cart", new Object());
      return "";
    }
  }

  private static final class Names {
    static final AtomicInteger LOADS = new AtomicInteger();

    static List<String> load() {
      LOADS.incrementAndGet();
      return List.of("Oak");
    }
  }
}
