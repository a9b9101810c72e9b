package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.BlockRender;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Lookup;
import dev.dollhouse.internal.block.LoopBatch;
import dev.dollhouse.internal.block.Policy;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.store.Segment;
import dev.dollhouse.internal.web.Views;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers one meeting with a block: from the cache where it can, and by rendering the rest. */
final class BlockExecution {
  private final ParsedBlock site;
  private final View view;
  private @Nullable RecordingContext watcher;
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
      site.block().warn("no cache was found. Use new CacheDialect(cache).");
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
      List<Segment> segments = one(use, state, null);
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
    LoopBatch batch = state == null ? null : site.block().openAll(state, cached);
    var segmentWriter = new TextSegmentWriter(view, 2 * uses.size());
    for (int i = 0; i < uses.size(); i++) {
      BlockContext use = uses.get(i);
      if (i > 0 && !loop.separator().isEmpty()) {
        segmentWriter.write(loop.separator());
      }
      List<Segment> segments = batch != null && use.cached ? batch.take(use) : null;
      if (segments == null) {
        segments = one(use, state, batch);
      }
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

  private List<Segment> one(
      BlockContext use, @Nullable RequestState state, @Nullable LoopBatch batch) {
    if (!use.shown) {
      return List.of();
    }
    use.enter();
    try {
      if (state == null || !use.cached) {
        if (batch != null) {
          batch.disturb();
        }
        plain = plain != null ? plain : new Renderer(view.context);
        return List.of(new Segment.Text(plain.render(use.body())));
      }
      Lookup lookup = batch == null ? site.block().open(state, use) : batch.open(use);
      return lookup instanceof Lookup.Hit hit ? hit.segments() : capture((BlockRender) lookup, use);
    } finally {
      use.leave();
    }
  }

  private List<Segment> capture(BlockRender capture, BlockContext use) {
    Policy policy;
    List<Segment> segments;
    try {
      if (watcher == null || watched == null) {
        watcher = RecordingContext.of(view);
        watched = new Renderer(watcher);
      }
      watcher.reportTo(capture.reads());
      policy = site.terms().evaluate(watcher);
      do {
        watcher.reportTo(capture.reads());
        segments = capture.segmentsOf(watched.render(use.body()));
      } while (segments == null);
    } catch (Throwable error) {
      List<Segment> stale = capture.fail(error);
      if (stale == null) {
        throw error;
      }
      return stale;
    }
    capture.finish(segments, policy);
    return segments;
  }
}
