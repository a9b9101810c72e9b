package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.Batch;
import dev.dollhouse.internal.block.Capture;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Lookup;
import dev.dollhouse.internal.block.Policy;
import dev.dollhouse.internal.block.Visit;
import dev.dollhouse.internal.store.Segment;
import dev.dollhouse.internal.web.Views;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers one meeting with a block: from the cache where it can, and by rendering the rest. */
final class Run {
  private final Site site;
  private final View view;
  private @Nullable Watcher watcher;
  private @Nullable Renderer watched;
  private @Nullable Renderer plain;

  private Run(Site site, View view) {
    this.site = site;
    this.view = view;
  }

  /** Returns the text that replaces the block's element. */
  static CharSequence of(Site site, View view) {
    if (view.visit == null && view.exchange != null) {
      site.block().warn(Views.NOT_COVERED);
    } else if (view.engine == Engine.absent()) {
      site.block().warn("no cache was found. Use new CacheDialect(cache).");
    } else if (view.visit == null) {
      view.visit = new Visit(view.engine, null);
      try (Visit.Attachment attached = view.visit.attach()) {
        return new Run(site, view).all();
      }
    }
    return new Run(site, view).all();
  }

  private CharSequence all() {
    Visit visit = view.visit != null && site.block().isOpenTo(view.visit) ? view.visit : null;
    Guard guard = site.guard() == null ? null : new Guard(site.guard(), view);
    Loop loop = site.loop();
    if (loop == null) {
      var use = new Use(site, view, null, 0);
      prepare(use, guard, visit);
      List<Segment> segments = one(use, visit, null);
      String text = textOf(segments);
      if (text != null) {
        return text;
      }
      var stage = new TextStage(view, segments.size());
      stage.add(segments, use::names);
      return stage.text();
    }
    return all(loop, guard, visit);
  }

  private CharSequence all(Loop loop, @Nullable Guard guard, @Nullable Visit visit) {
    List<Use> uses = loop.items(site, view);
    List<Use> cached = new ArrayList<>(uses.size());
    for (Use use : uses) {
      prepare(use, guard, visit);
      if (use.cached) {
        cached.add(use);
      }
    }
    Batch batch = visit == null ? null : site.block().openAll(visit, cached);
    var stage = new TextStage(view, 2 * uses.size());
    for (int i = 0; i < uses.size(); i++) {
      Use use = uses.get(i);
      if (i > 0 && !loop.separator().isEmpty()) {
        stage.write(loop.separator());
      }
      List<Segment> segments = batch != null && use.cached ? batch.take(use) : null;
      if (segments == null) {
        segments = one(use, visit, batch);
      }
      String text = textOf(segments);
      if (text != null) {
        stage.write(text);
      } else {
        stage.add(segments, use::names);
      }
    }
    return stage.text();
  }

  /** Returns null unless the segments are just one text. */
  private static @Nullable String textOf(List<Segment> segments) {
    return segments.size() == 1 && segments.get(0) instanceof Segment.Text only
        ? only.text()
        : null;
  }

  private static void prepare(Use use, @Nullable Guard guard, @Nullable Visit visit) {
    if (guard != null) {
      use.pass(guard);
    }
    if (use.shown && visit != null) {
      use.prepare();
    }
  }

  private List<Segment> one(Use use, @Nullable Visit visit, @Nullable Batch batch) {
    if (!use.shown) {
      return List.of();
    }
    use.enter();
    try {
      if (visit == null || !use.cached) {
        if (batch != null) {
          batch.disturb();
        }
        plain = plain != null ? plain : new Renderer(view.context);
        return List.of(new Segment.Text(plain.render(use.body())));
      }
      Lookup lookup = batch == null ? site.block().open(visit, use) : batch.open(use);
      return lookup instanceof Lookup.Hit hit ? hit.segments() : capture((Capture) lookup, use);
    } finally {
      use.leave();
    }
  }

  private List<Segment> capture(Capture capture, Use use) {
    Policy policy;
    List<Segment> segments;
    try {
      if (watcher == null || watched == null) {
        watcher = Watcher.of(view);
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
