package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.engine.Reads;
import dev.dollhouse.engine.Stage;
import dev.dollhouse.store.Segment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;

/** Plays segments into one string, which replaces an element. */
final class TextStage implements Stage {
  private final View view;
  private final Set<String> ofItem;
  private final StringBuilder text = new StringBuilder();

  /** Takes the variables that the block's own element defines. */
  TextStage(View view, Set<String> ofItem) {
    this.view = view;
    this.ofItem = ofItem;
  }

  String textOf(List<Segment> segments) {
    try {
      play(view.visit, segments);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  @Override
  public void write(String piece) {
    text.append(piece);
  }

  @Override
  public Segment.Hole hide(Segment.Hole hole) {
    Reads reads = view.reads();
    return reads == null || !reads.takesStandIns()
        ? hole.hiding(ofItem)
        : hole.hiding(ofItem).hiding(reads.definedVariables());
  }

  @Override
  public void render(Segment.Hole hole) {
    HoleSite site = view.unwatched(() -> view.templates.holes.find(hole.reference(), view.raw));
    text.append(
        requireNonNull(site, "The hole was found when its entry was checked.")
            .render(hole, view.context));
  }

  @Override
  public Object holes() {
    return view.raw;
  }
}
