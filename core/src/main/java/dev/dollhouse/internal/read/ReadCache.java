package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.dollhouse.internal.store.FairEviction;
import dev.dollhouse.internal.store.Share;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the memory of all of one engine's {@link ReadTree}s, by evicting their paths and choices.
 * An evicted path costs one miss, whose render adds the path again.
 */
public final class ReadCache {
  private static final int CHOICE_BYTES = 160;
  private static final int STEP_BYTES = 130;
  private static final long USE_INTERVAL_MILLIS = 1000;

  private final Interner<Step> steps = Interners.newWeakInterner();
  private final Cache<Object, Held> kept;
  private final FairEviction<Object, Held> fair;

  /** A path or a choice. */
  private static final class Held extends Share.Item {
    final ReadTree tree;
    final Object value;

    Held(ReadTree tree, Object value, int bytes) {
      super(tree.share, bytes);
      this.tree = tree;
      this.value = value;
    }
  }

  public ReadCache(long maxBytes) {
    this.kept =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(maxBytes)
            .weigher((Object key, Held held) -> held.weight())
            .removalListener(
                (key, held, cause) -> {
                  requireNonNull(held).removed();
                  if (held.value instanceof Path path) {
                    held.tree.remove(path);
                  }
                })
            .build();
    this.fair = new FairEviction<>(kept);
  }

  /**
   * Replaces each step with an equal one from another path, where there is one. Returns how many
   * bytes the path adds.
   */
  @SuppressWarnings("ReferenceEquality")
  int intern(Step[] path) {
    int bytes = 300 + 8 * path.length;
    for (int i = 0; i < path.length; i++) {
      Step shared = steps.intern(path[i]);
      bytes += shared == path[i] ? STEP_BYTES : 0;
      path[i] = shared;
    }
    return bytes;
  }

  void add(ReadTree tree, Path path, int bytes) {
    fair.put(path.digest, new Held(tree, path, bytes));
  }

  /** Notes a use of a path and of those that lead to it. */
  void used(Path end, long now) {
    for (Path path = end; path != null && now >= path.nextUse; path = path.parent) {
      path.nextUse = now + USE_INTERVAL_MILLIS;
      var unused = use(path.digest);
    }
  }

  void choose(ReadTree tree, long fingerprint, Object choice) {
    fair.put(fingerprint, new Held(tree, choice, CHOICE_BYTES));
  }

  @Nullable Object choice(long fingerprint) {
    return use(fingerprint);
  }

  private @Nullable Object use(Object key) {
    Held held = kept.getIfPresent(key);
    if (held == null) {
      return null;
    }
    held.use();
    return held.value;
  }

  /** Sets another bound, and drops what is over it. */
  public void resize(long maxBytes) {
    kept.policy().eviction().orElseThrow().setMaximum(maxBytes);
  }

  public void clear() {
    kept.invalidateAll();
  }
}
