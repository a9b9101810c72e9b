package dev.dollhouse.scenarios.stores;

import static java.util.stream.Collectors.joining;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.site.Jetty;
import dev.dollhouse.scenarios.site.Login;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Views;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.testservers.Await;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One server of a site: an application with a cache of its own. */
final class Node implements AutoCloseable {
  private final Site site;
  private boolean closed;

  Node(Views views, Consumer<FragmentCache.Builder> settings) throws Exception {
    site =
        new Site(
            Jetty.behindLoadBalancer(),
            views,
            Site.Filters.REGISTERED,
            builder -> settings.accept(builder.namespace("shop")));
  }

  Site site() {
    return site;
  }

  FragmentCache cache() {
    return site.cache();
  }

  Visitor guest() {
    return site.guest();
  }

  Visitor user(String name) {
    return site.signIn(new Login(name, name), "token-of-" + name);
  }

  /**
   * Asks for a block that is keyed and tagged by the id. The text is not in its key, so a hit shows
   * the text of the request that rendered it.
   */
  Page note(String id, String text) {
    return guest().get("stores/note", Map.of("id", id, "text", text));
  }

  /** Renders a note, and waits until it is in the store. */
  void publish(String id, String text) {
    settle();
    note(id, text).shows(text).wasMiss();
    settle();
  }

  /** Asserts that the note is cached, here or in the store. */
  void finds(String id, String text) {
    withoutRendering(() -> note(id, "unused")).shows(text);
  }

  /** Asserts that the note is not cached. */
  void lacks(String id) {
    String text = UUID.randomUUID().toString();
    note(id, text).shows(text);
  }

  /** Asserts that a page of fifty blocks, each with its own lookup and tag, comes out right. */
  void showsFiftyBlocks(String id, String ttl) {
    guest()
        .get("stores/fifty", Map.of("id", id, "ttl", ttl))
        .shows(IntStream.rangeClosed(1, 50).mapToObj(n -> id + "-" + n + ";").collect(joining()));
  }

  /**
   * Returns a page for which no body was rendered. A busy machine may time a read out, so this
   * tries again, and since bodies throw meanwhile, no attempt can store what the next one finds.
   */
  Page withoutRendering(Supplier<Page> visit) {
    var page = new AtomicReference<Page>();
    site.probe().breakRenders();
    Await.until(
        "the page comes from the cache",
        () -> {
          page.set(visit.get());
          return !page.get().hasFailed();
        });
    site.probe().mendRenders();
    return page.get();
  }

  /** Waits until this node's writes and purges are in the store, and it has read the log. */
  void settle() {
    Await.until("the node has settled", cache().engine()::settle);
  }

  /** Tells whether a new entry of this node reaches another. */
  boolean reaches(Node other) {
    String id = UUID.randomUUID().toString();
    note(id, "shared").shows("shared");
    return cache().engine().settle() && other.note(id, "own").html().equals("shared");
  }

  @Override
  public void close() throws Exception {
    if (!closed) {
      closed = true;
      site.close();
    }
  }
}
