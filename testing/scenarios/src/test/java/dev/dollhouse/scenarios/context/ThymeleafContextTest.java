package dev.dollhouse.scenarios.context;

import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.thymeleaf.SpringViews;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

class ThymeleafContextTest extends ContextSuite {
  /**
   * A static field and not a thread-local, so that Dollhouse can learn the region only from the
   * data source.
   */
  private static volatile String region;

  static class Regions extends AbstractRoutingDataSource {
    Regions() {
      setTargetDataSources(Map.of());
    }

    @Override
    protected Object determineCurrentLookupKey() {
      return region;
    }
  }

  @Test
  void aPageIsKeptApartByARoutingDataSourceAmongSpringsBeans() throws IOException {
    String view = view("whole", text());

    for (String each : List.of("eu", "us")) {
      region = each;
      guest().get(view, request -> Map.of("text", "in " + region)).shows("in " + each);
    }
    region = "eu";
    guest().get(view).shows("in eu").wasHit();
  }

  @Override
  Views adapter() {
    return new SpringViews("blocks/thymeleaf", Regions.class);
  }

  @Override
  String head() {
    return "";
  }

  @Override
  String link(String path) {
    return "[[@{" + path + "}]]";
  }

  @Override
  String text() {
    return "[[${text}]]";
  }
}
