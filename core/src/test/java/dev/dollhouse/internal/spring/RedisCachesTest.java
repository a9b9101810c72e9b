package dev.dollhouse.internal.spring;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.block.KnownTags;
import dev.dollhouse.testservers.Redis;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.cache.Cache;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.data.redis.cache.RedisCache;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** Two nodes that share both a store and Spring's cache, in one Redis. */
@Tag("slow")
class RedisCachesTest {
  private volatile Instant now = Instant.now();
  private volatile String row = "Emma";
  private final AtomicInteger renders = new AtomicInteger();
  private final Redis redis = Redis.start();
  private final LettuceConnectionFactory connections = connect();
  private final Node ours = new Node();
  private final Node theirs = new Node();

  private LettuceConnectionFactory connect() {
    var factory = new LettuceConnectionFactory(redis.host(), redis.port());
    factory.start();
    return factory;
  }

  private final class Node {
    final FragmentCache cache =
        FragmentCache.builder().release("1").clock(() -> now).store(redis.url()).build();
    final Cache titles;
    final ValueCache<String, String> entries;

    Node() {
      var spring = new GenericApplicationContext();
      spring.registerBean(RedisCacheManager.class, () -> RedisCacheManager.create(connections));
      spring.refresh();
      cache.engine().environment().addBeans(spring);
      titles = requireNonNull(spring.getBean(RedisCacheManager.class).getCache("titles"));
      entries = cache.values("entries", Codec.text(), Duration.ofHours(1)).build(key -> render());
    }

    private String render() {
      renders.incrementAndGet();
      return title();
    }

    String title() {
      return requireNonNull(
          titles.get(
              1L,
              () -> {
                requireNonNull(DataReads.current())
                    .add(new KnownTags(List.of("book/1"), Long.MAX_VALUE));
                return row;
              }));
    }

    String show() {
      String title = requireNonNull(entries.get("page"));
      settle();
      return title;
    }
  }

  private void settle() {
    List.of(ours, theirs, ours).forEach(node -> node.cache.engine().settle());
  }

  @AfterEach
  void stop() {
    ours.cache.close();
    theirs.cache.close();
    connections.destroy();
    redis.close();
  }

  @Test
  void anEntryIsSharedUntilAnyNodeEvicts() {
    assertThat(ours.titles).isInstanceOf(RedisCache.class);
    ours.title();
    settle();
    assertThat(List.of(ours.show(), theirs.show())).containsOnly("Emma");
    assertThat(renders).hasValue(1);

    row = "Persuasion";
    // Redis does not tell this key from the long.
    theirs.titles.evict("1");
    settle();

    assertThat(List.of(ours.show(), theirs.show())).containsOnly("Persuasion");
    assertThat(renders).hasValue(2);
  }

  @Test
  void whatShowsAnOutdatedValueIsKeptForASecond() {
    ours.title();
    row = "Persuasion";
    ours.cache.invalidate("book/1");
    assertThat(ours.show()).isEqualTo("Emma");

    redis.command("DEL", "titles::1");
    now = now.plusSeconds(1);

    assertThat(ours.show()).isEqualTo("Persuasion");
  }

  @Test
  void whatShowsAnotherNodesValueIsKeptForAMinute() {
    theirs.title();
    settle();
    assertThat(ours.show()).isEqualTo("Emma");
    row = "Persuasion";
    redis.command("DEL", "titles::1");

    now = now.plusSeconds(59);
    assertThat(ours.show()).isEqualTo("Emma");
    now = now.plusSeconds(1);

    assertThat(ours.show()).isEqualTo("Persuasion");
  }

  @Test
  void aValueThatOutlastsItsEvictIsShownForASecond() {
    ours.title();
    byte[] old = redis.bytes("GET", "titles::1");
    row = "Persuasion";
    ours.titles.evict(1L);
    redis.command("SET", "titles::1", old);
    assertThat(ours.show()).isEqualTo("Emma");

    redis.command("DEL", "titles::1");
    now = now.plusSeconds(1);

    assertThat(ours.show()).isEqualTo("Persuasion");
  }
}
