package dev.dollhouse.engine;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.key.Key;
import dev.dollhouse.key.KeyWriter;
import dev.dollhouse.store.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out slots. A key holds, in order: the block with the names of its learned inputs, the site
 * and locale, the parts for all blocks, the inputs that a loop's items share, the declared key, the
 * item's own inputs, and what narrows it. The visit must be muted.
 */
final class Keying {
  private static final int MAX_COMPARED_PARTS = 100;
  private static final int SAME_AS_KEY = 1000;
  private static final int COVERED = 2000;
  private static final int NARROWED = 2001;

  private final Block block;
  private final Learned learned;
  private final Visit visit;
  private final KeyWriter writer;
  private @Nullable Obstacle obstacle;
  private boolean narrowable;

  private Keying(Block block, Learned learned, Visit visit) {
    this.block = block;
    this.learned = learned;
    this.visit = visit;
    this.writer = visit.writer(block.engine);
  }

  static Slot slot(Block block, Learned learned, Visit visit, Scope scope) {
    if (block.spec.loop()) {
      return slots(block, learned, visit, List.of(scope))[0];
    }
    var keying = new Keying(block, learned, visit);
    List<? extends @Nullable Object> key = scope.key();
    keying.start(scope);
    keying.declared(key);
    for (int i = 0; i < learned.inputs.length; i++) {
      keying.input(i, scope, key);
    }
    return keying.finish(scope);
  }

  /** Keys the items of a loop, writing what they share once. */
  static Slot[] slots(Block block, Learned learned, Visit visit, List<? extends Scope> items) {
    var keying = new Keying(block, learned, visit);
    Scope first = items.get(0);
    keying.start(first);
    int[] own = new int[learned.inputs.length];
    int count = 0;
    for (int i = 0; i < own.length; i++) {
      if (first.isOfItem(learned.inputs[i])) {
        own[count++] = i;
      } else {
        keying.input(i, first, List.of());
      }
    }
    keying.writer.keepAsPrefix();
    Obstacle shared = keying.obstacle;
    Slot[] slots = new Slot[items.size()];
    for (int n = 0; n < slots.length; n++) {
      Scope item = items.get(n);
      List<? extends @Nullable Object> key = item.key();
      keying.writer.rewind();
      keying.obstacle = shared;
      keying.declared(key);
      for (int i = 0; i < count; i++) {
        keying.input(own[i], item, key);
      }
      slots[n] = keying.finish(item);
    }
    return slots;
  }

  private void start(Scope scope) {
    Key site = visit.site(block.engine, scope);
    narrowable =
        !block.spec.loop() && !block.repeats && scope.isWeb() && !visit.hasIncompleteTrail();
    writer.clear();
    writer.key(learned.id);
    writer.key(site);
  }

  private void declared(List<? extends @Nullable Object> key) {
    for (int i = 0; i < key.size(); i++) {
      Object part = key.get(i);
      if (!writer.namedValue(part)) {
        stop(null, part, false);
      }
    }
  }

  private void input(int index, Scope scope, List<? extends @Nullable Object> key) {
    Input input = learned.inputs[index];
    int flags = learned.flags[index];
    Object value = visit.value(block.engine, scope, input);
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
        writer.value(visit.value(Input.SESSION));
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

  private Slot finish(Scope scope) {
    if (obstacle != null && narrowable) {
      narrow(scope);
    }
    return obstacle != null && !narrowable
        ? new Slot(null, Key.EMPTY, obstacle)
        : new Slot(writer.identity(), writer.version(), obstacle);
  }

  /** Adds all that the controller could have used to make an opaque value. */
  private void narrow(Scope scope) {
    writer.value(visit.value(Input.URL));
    Object user = visit.value(block.engine, scope, Input.USER);
    if (!writer.value(user)) {
      stop(Input.USER, user, false);
    }
    for (Input input : learned.narrowing) {
      writer.value(input.kind());
      writer.value(input.name());
      if (!writer.value(visit.value(block.engine, scope, input))) {
        writer.mark(NARROWED);
        writer.value(visit.value(Input.SESSION));
      }
    }
  }
}
