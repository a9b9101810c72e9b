package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Page;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import org.junit.jupiter.api.Test;

/** Requests that meet on a cold key. */
interface ConcurrencyScenarios extends OnSite {
  @Test
  default void sixtyFourRequestsForAColdKeyRenderOnce() {
    var crowd = new Crowd(64);
    holdTheFirstRenderFor(crowd);

    List<Page> pages = crowd.visit(i -> guest().get("crowds/cold", crowd));

    assertThat(pages).extracting(Page::html).containsOnly("render 1");
  }

  @Test
  default void waitersDoNotTakeAnEntryThatTurnedOutToBePersonal() {
    var crowd = new Crowd(8);
    holdTheFirstRenderFor(crowd);

    List<Page> pages = crowd.visit(i -> user("user" + i).get("crowds/personal", crowd));

    for (int i = 0; i < pages.size(); i++) {
      assertThat(pages.get(i).html()).startsWith("Hello user" + i + " ");
    }
  }

  @Test
  default void whenTheFirstRenderThrowsTheWaitersGoOnTogether() {
    var crowd = new Crowd(8);
    var allWaitersRendering = new CyclicBarrier(7);
    probe()
        .onRender(
            render -> {
              if (render == 1) {
                crowd.awaitOthersWaiting();
                throw new IllegalStateException("The first render fails");
              }
              Crowd.meet(allWaitersRendering);
            });

    List<Page> pages = crowd.visit(i -> guest().get("crowds/failing", crowd));

    assertThat(pages).filteredOn(Page::hasFailed).hasSize(1);
    assertThat(pages)
        .filteredOn(page -> !page.hasFailed())
        .allSatisfy(page -> assertThat(page.html()).matches("render [2-8]"));
  }

  @Test
  default void twoRequestsThatNestTwoBlocksInOppositeOrdersBothFinish() {
    var crowd = new Crowd(2);
    var bothInsideTheirOuterBlock = new CyclicBarrier(2);
    probe()
        .onRender(
            render -> {
              if (render == 1) {
                Crowd.meet(bothInsideTheirOuterBlock);
              }
            });

    List<Page> pages = crowd.visit(i -> guest().get(i == 0 ? "crowds/a-b" : "crowds/b-a", crowd));

    assertThat(pages).extracting(Page::html).containsExactly("A B", "B A");
  }

  private void holdTheFirstRenderFor(Crowd crowd) {
    probe()
        .onRender(
            render -> {
              if (render == 1) {
                crowd.awaitOthersWaiting();
              }
            });
  }
}
