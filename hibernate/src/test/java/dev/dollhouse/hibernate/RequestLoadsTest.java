package dev.dollhouse.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.hibernate.Model.Brand;
import dev.dollhouse.hibernate.Model.Label;
import dev.dollhouse.hibernate.Model.Product;
import dev.dollhouse.internal.block.BlockRender;
import dev.dollhouse.internal.block.BlockRunner;
import dev.dollhouse.internal.block.BlockSpec;
import dev.dollhouse.internal.block.RequestLoads;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.block.Scope;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.store.Input;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;

/** The tags that a request collects from the entities that it loads outside any block. */
class RequestLoadsTest extends ShopFixture {
  @Test
  void aLoadByIdGivesTheEntitysTagAndAQueryItsTypes() {
    inRequest(
        (session, loads) -> {
          session.find(Brand.class, 1L);
          assertThat(tagsOf(loads)).contains("brand/1", "brand,query");

          session.createQuery("select count(*) from Photo", Long.class).list();
          assertThat(session.find(Label.class, 9L)).isNull();

          assertThat(tagsOf(loads))
              .contains("brand/1", "photo,query", "label,query")
              .doesNotContain("brand");
          assertThat(loads.statements()).isEqualTo(3);
        });
  }

  @Test
  void whatTheControllerLoadedCountsAsLoaded() {
    inRequest(
        (session, loads) -> {
          Product product = product(session, 1);
          Hibernate.initialize(product.brand);
          Hibernate.initialize(product.photos);

          inBlock(() -> List.of(product.shelf, product.labels).forEach(Hibernate::initialize));

          assertThat(List.of(product.brand, product.photos)).noneMatch(loads::wasUnloaded);
          assertThat(List.of(product.shelf, product.labels)).allMatch(loads::wasUnloaded);
        });
  }

  @Test
  void whatABlockLoadsInABatchCountsAsNotLoaded() {
    inRequest(
        (session, loads) -> {
          Brand first = session.getReference(Brand.class, 1L);
          Brand second = session.getReference(Brand.class, 2L);

          inBlock(() -> Hibernate.initialize(first.getProducts()));
          List<Product> products = first.getProducts();

          assertThat(Hibernate.isInitialized(second.getProducts())).isTrue();
          assertThat(loads.statements()).isEqualTo(2);
          assertThat(List.of(first, second, products, second.getProducts()))
              .allMatch(loads::wasUnloaded);
        });
  }

  private static void inBlock(Runnable body) {
    var spec = new BlockSpec("test:1", "test", Key.EMPTY, List.of(), Set.of(), false);
    Scope scope =
        new Scope() {
          @Override
          public Object read(Input input) {
            return null;
          }

          @Override
          public List<Object> key() {
            return List.of();
          }
        };
    var runner = new BlockRunner(CACHE.engine().block(spec), RequestState.current(), List.of());
    var render = (BlockRender) runner.open(scope);
    body.run();
    assertThat(render.fail(null)).isNull();
  }

  private static void inRequest(BiConsumer<Session, RequestLoads> step) {
    var state = new RequestState(CACHE.engine(), null);
    try (RequestState.Attachment attached = state.attach()) {
      FACTORY.inSession(session -> step.accept(session, state.loads()));
    }
  }

  private static Set<String> tagsOf(RequestLoads loads) {
    Set<String> tags = new HashSet<>();
    loads.addTagsTo(tags);
    return tags;
  }
}
