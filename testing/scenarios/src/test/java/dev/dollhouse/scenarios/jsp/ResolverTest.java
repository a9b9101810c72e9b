package dev.dollhouse.scenarios.jsp;

import dev.dollhouse.scenarios.site.Routes;
import dev.dollhouse.scenarios.site.Views;
import jakarta.el.CompositeELResolver;
import jakarta.el.ELContext;
import jakarta.servlet.ServletContext;
import jakarta.servlet.jsp.JspFactory;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.stereotype.Component;

/** An application with its own {@code ELResolver}, as one on CDI has. */
class ResolverTest extends JspSite {
  private final Stock stock = new Stock();
  private final AtomicInteger visits = new AtomicInteger();
  private volatile String currency = "EUR";

  /** A singleton. */
  @Component
  public static final class Stock {
    private volatile int beds;

    public int getBeds() {
      return beds;
    }
  }

  private final class Resolver extends CompositeELResolver {
    @Override
    public Object getValue(ELContext context, Object base, Object property) {
      Object value =
          base == null
              ? Map.of("stock", stock, "visits", visits.get()).get(property)
              : base instanceof Properties prices ? prices.get(property) + " " + currency : null;
      context.setPropertyResolved(value != null);
      return value;
    }
  }

  @Override
  protected Views views() {
    return new ServletJspViews() {
      @Override
      void addServlet(ServletContext context, Routes routes) {
        super.addServlet(context, routes);
        JspFactory.getDefaultFactory()
            .getJspApplicationContext(context)
            .addELResolver(new Resolver());
      }
    };
  }

  @Test
  void aNamedBeanIsAskedOnEachHitUnlessItIsIgnored() {
    String view = page("<cache:fragment ttl='1h'>${stock.beds}</cache:fragment>");
    String ignored = page("<cache:fragment ignore='stock' ttl='1h'>${stock.beds}</cache:fragment>");
    stock.beds = 1;
    cachedAs(view, "1");
    cachedAs(ignored, "1");

    stock.beds = 2;

    cachedAs(view, "2");
    guest().get(ignored).shows("1").wasHit();
  }

  @Test
  void aNameThatTheResolverKnowsHidesAVariable() {
    String view = page("<cache:fragment ttl='1h'>${visits}</cache:fragment>");
    for (Map<String, ?> model : List.of(Map.<String, Object>of(), Map.of("visits", 99))) {
      for (int i = 0; i < 2; i++) {
        cachedAs(view, model, Integer.toString(visits.incrementAndGet()));
      }
    }
  }

  @Test
  void aPropertyThatTheResolverReadsIsReadThroughItAgain() {
    String view = page("<cache:fragment ttl='1h'>${prices.bed} ${sizes.bed}</cache:fragment>");
    var prices = new Properties();
    prices.put("bed", 12);
    Map<String, ?> model = Map.of("prices", prices, "sizes", Map.of("bed", "L"));
    cachedAs(view, model, "12 EUR L");

    currency = "USD";

    cachedAs(view, model, "12 USD L");
  }
}
