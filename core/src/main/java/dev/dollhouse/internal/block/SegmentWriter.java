package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.store.Segment;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes an entry's segments to an adapter's output, both on a hit and after a miss. */
public interface SegmentWriter {
  void write(String text) throws IOException;

  /** Renders a hole now. */
  void render(Segment.Hole hole) throws IOException;

  /** Sets a variable, or given null removes it. */
  default void assign(String name, @Nullable Object value) {}

  /**
   * Returns the {@link Scope#holes} of the outer blocks that can store this writer's holes and
   * render them later.
   */
  Object holes();

  /**
   * Returns the hole with the names of the variables that are local to the blocks around it. They
   * will be gone when the hole is rendered.
   */
  default Segment.Hole hide(Segment.Hole hole) {
    return hole;
  }

  /** Plays segments. Inside another render, holes and slots go on as placeholders. */
  default void play(@Nullable RequestState state, List<Segment> segments) throws IOException {
    for (int i = 0; i < segments.size(); i++) {
      Segment segment = segments.get(i);
      if (segment instanceof Segment.Text text) {
        write(text.text());
      } else if (segment instanceof Segment.Hole hole) {
        play(state, hide(hole));
      } else if (segment instanceof Segment.Slot slot) {
        write(Tokens.textOf(requireNonNull(state), slot));
      } else if (segment instanceof Segment.Effect effect && effect.target().kind().isOfView()) {
        assign(effect.target().name(), effect.value());
      } else if (segment instanceof Segment.Effect effect) {
        requireNonNull(requireNonNull(state).web()).apply(effect);
      }
    }
  }

  private void play(@Nullable RequestState state, Segment.Hole hole) throws IOException {
    RenderRecorder outer = state == null ? null : state.top();
    if (outer != null && outer.takesPlaceholders() && outer.scope().holes() == holes()) {
      write(outer.placeholder(hole));
      return;
    }
    if (outer != null) {
      outer.refuse(
          outer.takesPlaceholders() ? outer.scope().foreignHole() : NotCached.NOTHING_TO_FIX);
    }
    render(hole);
  }
}
