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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers one meeting with a block: from the cache where it can, and by rendering the rest. */
final class BlockExecution implements BlockRunner.Body {
  private final ParsedBlock parsedBlock;
  private final View view;

  private @Nullable BlockContext current;
  private @Nullable Renderer recording;
  private @Nullable Renderer uncached;

  private BlockExecution(ParsedBlock parsedBlock, View view) {
    this.parsedBlock = parsedBlock;
    this.view = view;
  }

  /** Returns the text that replaces the block's element. */
  static CharSequence of(ParsedBlock parsedBlock, View view) {
    return inRequest(parsedBlock, view, new BlockExecution(parsedBlock, view)::all);
  }

  /** Returns the text that replaces a loop around the block. */
  static CharSequence of(
      ParsedBlock parsedBlock, View view, EnclosingLoop enclosing, Loop.Header header) {
    return inRequest(
        parsedBlock, view, () -> new BlockExecution(parsedBlock, view).all(enclosing, header));
  }

  private static CharSequence inRequest(
      ParsedBlock parsedBlock, View view, Supplier<CharSequence> execution) {
    if (view.state == null && view.exchange != null) {
      parsedBlock.block().warn(Views.NOT_COVERED);
    } else if (view.engine == Engine.absent()) {
      parsedBlock
          .block()
          .warn(new NotCached.Unsupported("no cache was found", "Use new CacheDialect(cache)."));
    } else if (view.state == null) {
      view.state = new RequestState(view.engine, null);
      try (RequestState.Attachment attached = view.state.attach()) {
        return execution.get();
      }
    }
    return execution.get();
  }

  private CharSequence all() {
    Loop loop = parsedBlock.loop();
    if (loop != null) {
      return all(loop, loop.items(loop.evaluate(view), null, parsedBlock, view), "", "");
    }
    RequestState state = openState();
    var use = new BlockContext(parsedBlock, view, null, 0);
    prepare(use, outerAttributes(), state);
    List<Segment> segments = one(use, runner(state, List.of()));
    String text = textOf(segments);
    if (text != null) {
      return text;
    }
    var segmentWriter = new TextSegmentWriter(view, segments.size());
    segmentWriter.add(segments, use);
    return segmentWriter.text();
  }

  private CharSequence all(EnclosingLoop enclosing, Loop.Header header) {
    List<BlockContext> uses = enclosing.loop().items(header, enclosing, parsedBlock, view);
    if (!enclosing.parameters().isEmpty()) {
      uses.forEach(use -> use.bind(enclosing.parameters()));
    }
    int level = view.context.level();
    enclosing.enter(view.context);
    try {
      return all(enclosing.loop(), uses, enclosing.before(), enclosing.after());
    } finally {
      Renderer.unwind(view.context, level);
    }
  }

  /** Writes the items, each between two fixed texts. */
  private CharSequence all(Loop loop, List<BlockContext> uses, String before, String after) {
    RequestState state = openState();
    OuterAttributes outerAttributes = outerAttributes();
    // Attributes that may share state with the bodies have to run between them.
    boolean oneByOne = outerAttributes != null && !loop.canRunAttributesFirst();
    List<@Nullable BlockContext> batch = new ArrayList<>(uses.size());
    for (int i = 0; i < uses.size() && !oneByOne; i++) {
      BlockContext use = uses.get(i);
      prepare(use, outerAttributes, state);
      if (use.shown) {
        batch.add(use.cached ? use : null);
      }
    }
    BlockRunner runner = runner(state, batch);
    var segmentWriter = new TextSegmentWriter(view, 2 * uses.size() + 1);
    boolean messagesDiffer = view.expressions().hasCustomMessages;
    String between = after + loop.separator() + before;
    for (int i = 0; i < uses.size(); i++) {
      BlockContext use = uses.get(i);
      segmentWriter.write(i == 0 ? before : between);
      if (oneByOne) {
        prepare(use, outerAttributes, state);
      }
      if (runner != null && messagesDiffer) {
        runner.disturb();
      }
      List<Segment> segments = one(use, oneByOne ? runner(state, List.of()) : runner);
      String text = textOf(segments);
      if (text != null) {
        segmentWriter.write(text);
      } else {
        segmentWriter.add(segments, use);
      }
    }
    segmentWriter.write(uses.isEmpty() ? "" : after);
    return segmentWriter.text();
  }

  /** Returns null if this request may not use the cache here. */
  private @Nullable RequestState openState() {
    return view.state != null && parsedBlock.block().isOpenTo(view.state) ? view.state : null;
  }

  private @Nullable OuterAttributes outerAttributes() {
    return parsedBlock.outerAttributes() == null
        ? null
        : new OuterAttributes(parsedBlock.outerAttributes(), view);
  }

  private @Nullable BlockRunner runner(
      @Nullable RequestState state, List<@Nullable BlockContext> items) {
    return state == null ? null : new BlockRunner(parsedBlock.block(), state, items);
  }

  /** Returns null unless the segments are just one text. */
  private static @Nullable String textOf(List<Segment> segments) {
    return segments.size() == 1 && segments.get(0) instanceof Segment.Text only
        ? only.text()
        : null;
  }

  private static void prepare(
      BlockContext use, @Nullable OuterAttributes outerAttributes, @Nullable RequestState state) {
    if (outerAttributes != null) {
      use.pass(outerAttributes);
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
      runner.skip();
    }
    use.enter();
    try {
      uncached = uncached != null ? uncached : new Renderer(view.context);
      return List.of(new Segment.Text(uncached.render(use.body())));
    } finally {
      use.leave();
    }
  }

  @Override
  public Policy begin(RenderRecorder recorder) {
    return parsedBlock.policy().evaluate(requireNonNull(current).begin(recorder));
  }

  @Override
  public String render() {
    recording = recording != null ? recording : new Renderer(view.recording());
    return recording.render(requireNonNull(current).body());
  }

  @Override
  public void end() {
    requireNonNull(current).end();
  }
}
