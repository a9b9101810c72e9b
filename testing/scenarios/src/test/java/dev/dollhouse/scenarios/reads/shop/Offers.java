package dev.dollhouse.scenarios.reads.shop;

import dev.dollhouse.Codec;
import dev.dollhouse.ValueCache;
import dev.dollhouse.servlet.Caching;
import jakarta.servlet.ServletContext;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** A service with a value cache, whose loader finds the tenant by itself. */
@Component("offers")
public class Offers {
  private final ValueCache<String, String> offers;

  Offers(ServletContext context) {
    offers =
        Caching.cache(context)
            .values("offers", Codec.text(), Duration.ofHours(1))
            .build(day -> Calls.count("load offer", day + " at " + Ctx.tenant()));
  }

  public String on(String day) {
    return offers.get(day);
  }
}
