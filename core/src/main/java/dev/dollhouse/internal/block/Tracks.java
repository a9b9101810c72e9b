package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tracks of one render. Most have two or three, which are quicker to search than to hash. */
final class Tracks {
  private static final int FEW = 8;

  /** The start of a walk through them all, by {@link Track#previous}. */
  @Nullable Track latest;

  private @Nullable Map<Input, Track> index;
  private int size;

  @Nullable Track find(Input input) {
    if (index != null) {
      return index.get(input);
    }
    Track track = latest;
    while (track != null && !track.input.equals(input)) {
      track = track.previous;
    }
    return track;
  }

  /** Returns the input's track, which is new if it had none. */
  Track of(Input input) {
    Track track = find(input);
    if (track == null) {
      track = new Track(input, latest);
      latest = track;
      if (index != null) {
        index.put(input, track);
      } else if (++size > FEW) {
        index = stream().collect(Collectors.toMap(each -> each.input, each -> each));
      }
    }
    return track;
  }

  Stream<Track> stream() {
    return Stream.iterate(latest, Objects::nonNull, track -> track.previous);
  }
}
