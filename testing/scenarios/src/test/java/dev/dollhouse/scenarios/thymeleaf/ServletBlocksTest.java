package dev.dollhouse.scenarios.thymeleaf;

import dev.dollhouse.scenarios.blocks.BlockSuite;
import dev.dollhouse.scenarios.site.Views;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServletBlocksTest extends BlockSuite implements InlineHoleScenarios {
  @Override
  protected Views views() {
    return new ServletViews("blocks/thymeleaf");
  }

  @Test
  void anExpressionObjectSeesEachItemsSelection() {
    for (int visit = 0; visit < 2; visit++) {
      guest()
          .get("selected-in-loop", Map.of("names", List.of("a", "b", "c")))
          .shows("<b>a</b><b>b</b><b>c</b>");
    }
  }
}
