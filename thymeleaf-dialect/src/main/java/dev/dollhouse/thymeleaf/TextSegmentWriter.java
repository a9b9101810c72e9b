package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.SegmentWriter;
import dev.dollhouse.internal.store.Segment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns an entry's segments into the text that replaces an element, rendering each hole on the way.
 */
final class TextSegmentWriter implements SegmentWriter {
  private final View view;
  private final List<String> pieces;

  /** The block whose segments are being written, or null for a hole by itself. */
  private @Nullable BlockContext scope;

  private @Nullable Renderer renderer;

  /** The hole that was rendered last, which in a loop is usually the next one too. */
  private @Nullable ParsedHole parsedHole;

  TextSegmentWriter(View view, int expectedPieces) {
    this.view = view;
    this.pieces = new ArrayList<>(expectedPieces);
  }

  /** Writes the segments of a block or, if the block is null, of a hole's own element. */
  void add(List<Segment> segments, @Nullable BlockContext block) {
    scope = block;
    try {
      play(view.state, segments);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  CharSequence text() {
    return pieces.size() == 1 ? pieces.get(0) : new TextPieces(pieces);
  }

  @Override
  public void write(String piece) {
    if (!piece.isEmpty()) {
      pieces.add(piece);
    }
  }

  @Override
  public Segment.Hole hide(Segment.Hole hole) {
    ExpressionRecorder outer = view.outer();
    Segment.Hole hiding = scope == null ? hole : hole.hiding(scope.names());
    return outer == null || !outer.render.takesPlaceholders()
        ? hiding
        : hiding.hiding(outer.locals.names());
  }

  @Override
  public void render(Segment.Hole hole) {
    if (parsedHole == null || !parsedHole.reference().equals(hole.reference())) {
      parsedHole =
          requireNonNull(
              view.unwatched(() -> view.templates.holes.find(hole.reference(), view.raw)),
              "The hole was found when its entry was checked.");
    }
    renderer = renderer != null ? renderer : new Renderer(view.context);
    // A hole can read the variables of a loop around its block.
    ParsedHole found = parsedHole;
    Renderer own = renderer;
    Supplier<String> text = () -> found.render(hole, view.context, own);
    write(scope != null && scope.isInEnclosingLoop() ? scope.entered(text) : text.get());
  }

  @Override
  public Object holes() {
    return view.raw;
  }
}
