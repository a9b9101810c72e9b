package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.LazyValue.Read;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Records what one render does with {@linkplain LazyValue lazy values}. */
final class LazyReads {
  private final RequestState state;
  private final ReadRecorder reads;
  private final @Nullable Block block;

  /** The loaded value of each lazy value that the body has used. */
  private Map<Result, Result> values = Map.of();

  LazyReads(RequestState state, ReadRecorder reads, @Nullable Block block) {
    this.state = state;
    this.reads = reads;
    this.block = block;
  }

  /** Returns the value, which is hidden from a hit if the call that loads it has a key. */
  Result load(Result lazy) {
    Result value = values.get(lazy);
    if (value == null) {
      value =
          keyCall(lazy)
              ? hidden(lazy, valueOf(lazy).forView())
              : reads.callUnchecked(Read.LOAD, lazy);
      values = values.isEmpty() ? new IdentityHashMap<>() : values;
      values.put(lazy, value);
    }
    return value;
  }

  /** Returns the lazy value itself, as the argument of a read that may or may not load it. */
  Result asArgument(Result lazy) {
    return keyCall(lazy) ? hidden(lazy, lazy.value()) : lazy;
  }

  private static Result hidden(Result lazy, @Nullable Object value) {
    return Result.hidden(value, lazy.origin() == Origin.IGNORED ? Origin.IGNORED : Origin.SKIPPED);
  }

  /**
   * Records that a lazy value is passed to code that may load it. If that code does, the load
   * reports itself.
   */
  void handOn(Result lazy) {
    if (values.containsKey(lazy) || !keyCall(lazy)) {
      reads.whole(load(lazy));
    }
  }

  /** Keys the call and its context, and tells whether the key now covers the value. */
  private boolean keyCall(Result lazy) {
    if (lazy.origin() != Origin.REPEATED) {
      return true;
    }
    Result key = reads.callUnchecked(Read.KEY, lazy);
    LoaderKey call = state.unwatched(() -> valueOf(lazy).call(state));
    if (!Objects.equals(key.value(), call.key())) {
      // Code that a hit skips has changed a captured value since the lookup.
      requireNonNull(state.top()).refuse(NotCached.NOTHING_TO_FIX);
    }
    if (key.value() == null) {
      warn(lazy, call.obstacle());
      return false;
    }
    reads.key(key, true);
    // The context is keyed before the load, since a lookup reads the context without loading.
    reads.ranUnseenCode();
    return true;
  }

  private void warn(Result lazy, LoaderKey.@Nullable Obstacle obstacle) {
    if (block != null && obstacle != null && obstacle.place().warned.compareAndSet(false, true)) {
      block.advise(
          FindingKind.COSTLY_CALL,
          obstacle.place().label() + obstacle.cause(),
          "loads `"
              + lazy.describe()
              + "` on every hit, because its "
              + obstacle.place().label()
              + ' '
              + obstacle.cause(),
          obstacle.fix());
    }
  }

  private static LazyValue<?> valueOf(Result lazy) {
    return (LazyValue<?>) requireNonNull(lazy.value());
  }
}
