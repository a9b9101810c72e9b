package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.BlockRunner;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.Policy;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.store.Segment;
import dev.dollhouse.internal.web.Views;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers one meeting with a block: from the cache where it can, and by rendering the rest. */
final class BlockExecution implements BlockRunner.Body {
  private final ParsedBlock site;
  private final View view;

  private @Nullable BlockContext current;
  private @Nullable Renderer watched;
  private @Nullable Renderer plain;

  private BlockExecution(ParsedBlock site, View view) {
    this.site = site;
    this.view = view;
  }

  /** Returns the text that replaces the block's element. */
  static CharSequence of(ParsedBlock site, View view) {
    if (view.state == null && view.exchange != null) {
      site.block().warn(Views.NOT_COVERED);
    } else if (view.engine == Engine.absent()) {
      site.block()
          .warn(new NotCached.Unsupported("no cache was found", "Use new CacheDialect(cache)."));
    } else if (view.state == null) {
      view.state = new RequestState(view.engine, null);
      try (RequestState.Attachment attached = view.state.attach()) {
        return new BlockExecution(site, view).all();
      }
    }
    return new BlockExecution(site, view).all();
  }

  private CharSequence all() {
    RequestState state =
        view.state != null && site.block().isOpenTo(view.state) ? view.state : null;
    OuterAttributes guard = site.guard() == null ? null : new OuterAttributes(site.guard(), view);
    Loop loop = site.loop();
    if (loop == null) {
      var use = new BlockContext(site, view, null, 0);
      prepare(use, guard, state);
      List<Segment> segments =
          one(
              use,
              use.cached ? new BlockRunner(site.block(), requireNonNull(state), List.of()) : null);
      String text = textOf(segments);
      if (text != null) {
        return text;
      }
      var segmentWriter = new TextSegmentWriter(view, segments.size());
      segmentWriter.add(segments, use::names);
      return segmentWriter.text();
    }
    return all(loop, guard, state);
  }

  private CharSequence all(
      Loop loop, @Nullable OuterAttributes guard, @Nullable RequestState state) {
    List<BlockContext> uses = loop.items(site, view);
    List<BlockContext> cached = new ArrayList<>(uses.size());
    for (BlockContext use : uses) {
      prepare(use, guard, state);
      if (use.cached) {
        cached.add(use);
      }
    }
    BlockRunner runner = state == null ? null : new BlockRunner(site.block(), state, cached);
    var segmentWriter = new TextSegmentWriter(view, 2 * uses.size());
    for (int i = 0; i < uses.size(); i++) {
      BlockContext use = uses.get(i);
      if (i > 0 && !loop.separator().isEmpty()) {
        segmentWriter.write(loop.separator());
      }
      List<Segment> segments = one(use, runner);
      String text = textOf(segments);
      if (text != null) {
        segmentWriter.write(text);
      } else {
        segmentWriter.add(segments, use::names);
      }
    }
    return segmentWriter.text();
  }

  /** Returns null unless the segments are just one text. */
  private static @Nullable String textOf(List<Segment> segments) {
    return segments.size() == 1 && segments.get(0) instanceof Segment.Text only
        ? only.text()
        : null;
  }

  private static void prepare(
      BlockContext use, @Nullable OuterAttributes guard, @Nullable RequestState state) {
    if (guard != null) {
      use.pass(guard);
    }
    if (use.shown && state != null) {
      use.prepare();
    }
  }

  private List<Segment> one(BlockContext use, @Nullable BlockRunner runner) {
    if (!use.shown) {
      return List.of();
    } else if (runner != null && use.cached) {
      current = use;
      return runner.run(use, this);
    } else if (runner != null) {
      runner.disturb();
    }
    use.enter();
    try {
      plain = plain != null ? plain : new Renderer(view.context);
      return List.of(new Segment.Text(plain.render(use.body())));
    } finally {
      use.leave();
    }
  }

  @Override
  public Policy begin(RenderRecorder recorder) {
    return site.terms().evaluate(requireNonNull(current).begin(recorder));
  }

  @Override
  public String render() {
    watched = watched != null ? watched : new Renderer(view.recording());
    return watched.render(requireNonNull(current).body());
  }

  @Override
  public void end() {
    requireNonNull(current).end();
  }
}
