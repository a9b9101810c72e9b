package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.KeyWriter;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out the keys of one request, one at a time. A key holds, in order: the block with the names
 * of its learned inputs, the site and locale, the inputs that a loop's items share, the declared
 * key, the other inputs, and what narrows it. The request state must be muted.
 */
final class KeyBuilder {
  private static final int MAX_COMPARED_PARTS = 100;
  private static final int SAME_AS_KEY = 1000;
  private static final int COVERED = 2000;
  private static final int NARROWED = 2001;

  private final Engine engine;
  private final RequestState state;
  private final KeyWriter writer;

  /** What the writer's prefix was made from, so that a block inside a loop writes it once. */
  private @Nullable Learned prefixOf;

  private @Nullable Key prefixSite;

  /** The indexes of the inputs that are not in the prefix, of which {@code ownCount} are in use. */
  private int[] own = {};

  private int ownCount;
  private @Nullable Obstacle inPrefix;
  private @Nullable Obstacle obstacle;
  private boolean narrowable;

  /** Whether the application's code is being called, which could render a block of its own. */
  boolean busy;

  KeyBuilder(Engine engine, RequestState state) {
    this.engine = engine;
    this.state = state;
    this.writer = new KeyWriter(engine.shapes);
  }

  /** Keys one use of a block. The result is good until the request keys another. */
  static KeyBuilder of(Block block, Learned learned, RequestState state, Scope scope) {
    KeyBuilder keys = state.workspace(block.engine).keys();
    keys.start(block, learned, scope);
    keys.next(block, learned, scope);
    return keys;
  }

  /** Writes what all the uses share that are then given to {@link #next}. */
  @SuppressWarnings("ReferenceEquality")
  void start(Block block, Learned learned, Scope first) {
    Key site = state.workspace(engine).site(first);
    if (learned != prefixOf || site != prefixSite) {
      writePrefix(block.spec.loop(), learned, site, first);
    }
  }

  private void writePrefix(boolean loop, Learned learned, Key site, Scope first) {
    busy = true;
    obstacle = null;
    writer.clear();
    writer.key(learned.id);
    writer.key(site);
    own = own.length < learned.inputs.length ? new int[learned.inputs.length] : own;
    ownCount = 0;
    for (int i = 0; i < learned.inputs.length; i++) {
      if (!loop || first.isOfItem(learned.inputs[i])) {
        own[ownCount++] = i;
      } else {
        input(learned, i, first, List.of());
      }
    }
    writer.keepAsPrefix();
    inPrefix = obstacle;
    // A loop's prefix holds values, which may have changed by the next time.
    prefixOf = loop ? null : learned;
    prefixSite = site;
    busy = false;
  }

  void next(Block block, Learned learned, Scope scope) {
    busy = true;
    writer.rewind();
    obstacle = inPrefix;
    narrowable = true;
    List<? extends @Nullable Object> key = scope.key();
    declared(key);
    for (int i = 0; i < ownCount; i++) {
      input(learned, own[i], scope, key);
    }
    if (obstacle != null) {
      narrowable &=
          !block.spec.loop()
              && !block.repeats
              && scope.isWeb()
              && !state.requestReads.isIncomplete();
      if (narrowable) {
        narrow(learned, scope);
      }
    }
    busy = false;
  }

  /** Returns the entry of this version in the key's slot, unless there is an obstacle. */
  @Nullable Entry near(long now) {
    Entry entry = obstacle == null ? engine.store.getLocal(writer.lend(), now) : null;
    return entry != null && writer.holdsVersion(entry.version()) ? entry : null;
  }

  /** Tells whether the key is this one, and has no obstacle. */
  boolean leadsTo(@Nullable Key key, Key version) {
    return obstacle == null && key != null && writer.holds(key, version);
  }

  Slot slot() {
    return obstacle != null && !narrowable
        ? new Slot(null, Key.EMPTY, obstacle)
        : new Slot(writer.identity(), writer.version(), obstacle);
  }

  private void declared(List<? extends @Nullable Object> key) {
    for (int i = 0; i < key.size(); i++) {
      Object part = key.get(i);
      if (!writer.namedValue(part)) {
        stop(null, part, false);
      }
    }
  }

  private void input(
      Learned learned, int index, Scope scope, List<? extends @Nullable Object> key) {
    Input input = learned.inputs[index];
    int flags = learned.flags[index];
    Object value = state.value(engine, scope, input);
    writer.mark(index);
    boolean changed = (flags & Learned.CHANGED) != 0 && value != null;
    for (int i = 0;
        i < Math.min(key.size(), MAX_COMPARED_PARTS) && value != null && !changed;
        i++) {
      if (key.get(i) == value) {
        writer.mark(SAME_AS_KEY + i);
        return;
      }
    }
    if (!changed && writer.value(scope.keyable(value))) {
      return;
    }
    if ((flags & Learned.COVERED) != 0) {
      writer.mark(COVERED);
    } else if (!input.kind().isIgnorable() || scope.isLocal(input)) {
      stop(input, value, changed);
    } else {
      writer.mark(NARROWED);
      if (input.kind() == Input.Kind.SESSION_ATTRIBUTE) {
        writer.value(state.value(Input.SESSION));
      }
      if (obstacle == null) {
        obstacle = new Obstacle(input, requireNonNull(value).getClass(), changed);
      }
    }
  }

  private void stop(@Nullable Input input, @Nullable Object value, boolean changed) {
    obstacle = new Obstacle(input, value == null ? Object.class : value.getClass(), changed);
    narrowable = false;
  }

  /** Adds all that the controller could have used to make an opaque value. */
  private void narrow(Learned learned, Scope scope) {
    writer.value(state.value(Input.URL));
    Object user = state.value(engine, scope, Input.USER);
    if (!writer.value(user)) {
      stop(Input.USER, user, false);
    }
    for (Input input : learned.narrowing) {
      writer.value(input.kind());
      writer.value(input.name());
      if (!writer.value(state.value(engine, scope, input))) {
        writer.mark(NARROWED);
        writer.value(state.value(Input.SESSION));
      }
    }
  }
}
