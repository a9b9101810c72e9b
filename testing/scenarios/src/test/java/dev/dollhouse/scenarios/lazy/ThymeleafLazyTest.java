package dev.dollhouse.scenarios.lazy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.testservers.Await;
import dev.dollhouse.testservers.Example;
import dev.dollhouse.testservers.Redis;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.springframework.ui.ExtendedModelMap;
import org.springframework.ui.Model;

class ThymeleafLazyTest extends LazySuite {
  ThymeleafLazyTest() {
    super(BlogSite.THYMELEAF);
  }

  @Test
  void anotherNodeHitsWithoutLoading() throws Exception {
    try (Redis redis = Redis.start();
        Site one =
            BlogSite.THYMELEAF.start(
                Jetty.behindLoadBalancer(), builder -> builder.store(redis.url()));
        Site other =
            BlogSite.THYMELEAF.start(
                Jetty.behindLoadBalancer(), builder -> builder.store(redis.url()))) {
      for (Site node : List.of(one, other, one)) {
        Await.until("the node has settled", node.cache().engine()::settle);
      }
      // A node learns a block's reads from one render of its own.
      other.guest().get("/lazy/posts?page=9");
      one.guest().get("/lazy/posts?page=1").wasMiss();
      Await.until("the entry is sent", one.cache().engine()::settle);

      assertThat(queriesOf(() -> other.guest().get("/lazy/posts?page=1").shows("Post 1").wasHit()))
          .isZero();
    }
  }

  @Test
  void theManualsListRunsNoQueryOnAHit() throws IOException {
    site.write("manual.html", Example.in("docs/lazy.md", "th:each").text());
    Consumer<Model> controller =
        Example.in("docs/lazy.md", "blog.page(page)")
            .java()
            .given("cache", site.cache())
            .given("blog", new Blog("Post"))
            .given("page", int.class, 3)
            .taking("model", Model.class);

    assertThat(queriesOf(() -> get("manual", controller).shows("<ul> <li>Post 3</li> </ul>")))
        .isOne();
    assertThat(queriesOf(() -> get("manual", controller).wasHit())).isZero();
  }

  @Test
  void theReadmesListRunsNoQueryOnAHit() throws IOException {
    site.write("readme.html", Example.in("README.md", "th:each").withBody("[[${p?.title}]]"));
    Consumer<Model> controller =
        Example.in("README.md", "cache.lazy")
            .java()
            .given("cache", site.cache())
            .given("catalog", new Blog("Chair"))
            .given("page", int.class, 3)
            .taking("model", Model.class);

    assertThat(queriesOf(() -> assertThat(get("readme", controller).html()).contains("Chair 3")))
        .isOne();
    assertThat(queriesOf(() -> assertThat(get("readme", controller).html()).contains("Chair 3")))
        .isZero();
  }

  @Test
  void theManualsCommentsLoadTheirPostOnce() throws IOException {
    site.write(
        "post.html",
        "<h1 cache:ttl='1h'>[[${post.title}]]</h1><p cache:ttl='1h'>[[${comments[0].title}]]</p>");
    Consumer<Model> controller =
        Example.in("docs/lazy.md", "blog.comments")
            .java()
            .importing(Blog.Post.class)
            .given("cache", site.cache())
            .given("blog", new Blog("Post"))
            .given("slug", "tea")
            .taking("model", Model.class);

    assertThat(queriesOf(() -> get("post", controller).shows("<h1>tea</h1><p>on 7</p>")))
        .isEqualTo(2);
    assertThat(queriesOf(() -> get("post", controller).wasHit())).isZero();
  }

  private Page get(String view, Consumer<Model> controller) {
    return site.guest()
        .get(
            view,
            request -> {
              var model = new ExtendedModelMap();
              controller.accept(model);
              return model;
            });
  }
}
