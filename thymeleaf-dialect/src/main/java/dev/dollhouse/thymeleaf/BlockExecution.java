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

/**
 * Runs a block once, or once for each item of its loop, and returns the output. Hits come from the
 * cache, and the rest is rendered.
 */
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
    return inRequest(parsedBlock, view, new BlockExecution(parsedBlock, view)::run);
  }

  /** Returns the text that replaces a loop around the block. */
  static CharSequence of(
      ParsedBlock parsedBlock, View view, EnclosingLoop enclosing, Loop.Header header) {
    return inRequest(
        parsedBlock,
        view,
        () -> new BlockExecution(parsedBlock, view).runEnclosing(enclosing, header));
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

  private CharSequence run() {
    Loop loop = parsedBlock.loop();
    if (loop != null) {
      return runItems(loop, loop.items(loop.evaluate(view), null, parsedBlock, view), "", "");
    }
    RequestState state = openState();
    var scope = new BlockContext(parsedBlock, view, null, 0);
    prepare(scope, outerAttributes(), state);
    List<Segment> segments = segmentsOf(scope, runner(state, List.of()));
    String text = textOf(segments);
    if (text != null) {
      return text;
    }
    var segmentWriter = new TextSegmentWriter(view, segments.size());
    segmentWriter.add(segments, scope);
    return segmentWriter.text();
  }

  private CharSequence runEnclosing(EnclosingLoop enclosing, Loop.Header header) {
    List<BlockContext> scopes = enclosing.loop().items(header, enclosing, parsedBlock, view);
    if (!enclosing.parameters().isEmpty()) {
      scopes.forEach(scope -> scope.bind(enclosing.parameters()));
    }
    int level = view.context.level();
    enclosing.enter(view.context);
    try {
      return runItems(enclosing.loop(), scopes, enclosing.before(), enclosing.after());
    } finally {
      Renderer.unwind(view.context, level);
    }
  }

  /**
   * Runs the block for each item, with the fixed text {@code before} and {@code after} around each.
   */
  private CharSequence runItems(Loop loop, List<BlockContext> scopes, String before, String after) {
    RequestState state = openState();
    OuterAttributes outerAttributes = outerAttributes();
    // If th:if or th:with may share state with the bodies, as through a counter, each item's
    // attributes must run just before its body.
    boolean oneByOne = outerAttributes != null && !loop.canRunAttributesFirst();
    List<@Nullable BlockContext> batch = new ArrayList<>(scopes.size());
    for (int i = 0; i < scopes.size() && !oneByOne; i++) {
      BlockContext scope = scopes.get(i);
      prepare(scope, outerAttributes, state);
      if (scope.shown) {
        batch.add(scope.cached ? scope : null);
      }
    }
    BlockRunner runner = runner(state, batch);
    var segmentWriter = new TextSegmentWriter(view, 2 * scopes.size() + 1);
    boolean messagesDiffer = view.expressions().hasCustomMessages;
    String between = after + loop.separator() + before;
    for (int i = 0; i < scopes.size(); i++) {
      BlockContext scope = scopes.get(i);
      segmentWriter.write(i == 0 ? before : between);
      if (oneByOne) {
        prepare(scope, outerAttributes, state);
      }
      if (runner != null && messagesDiffer) {
        runner.otherCodeRuns();
      }
      List<Segment> segments = segmentsOf(scope, oneByOne ? runner(state, List.of()) : runner);
      String text = textOf(segments);
      if (text != null) {
        segmentWriter.write(text);
      } else {
        segmentWriter.add(segments, scope);
      }
    }
    segmentWriter.write(scopes.isEmpty() ? "" : after);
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

  /** Returns the text of a list that is a single text segment, or else null. */
  private static @Nullable String textOf(List<Segment> segments) {
    return segments.size() == 1 && segments.get(0) instanceof Segment.Text only
        ? only.text()
        : null;
  }

  private static void prepare(
      BlockContext scope, @Nullable OuterAttributes outerAttributes, @Nullable RequestState state) {
    if (outerAttributes != null) {
      scope.runOuterAttributes(outerAttributes);
    }
    if (scope.shown && state != null) {
      scope.prepare();
    }
  }

  private List<Segment> segmentsOf(BlockContext scope, @Nullable BlockRunner runner) {
    if (!scope.shown) {
      return List.of();
    } else if (runner != null && scope.cached) {
      current = scope;
      return runner.run(scope, this);
    } else if (runner != null) {
      runner.skip();
    }
    scope.enter();
    try {
      uncached = uncached != null ? uncached : new Renderer(view.context);
      return List.of(new Segment.Text(uncached.render(scope.body())));
    } finally {
      scope.leave();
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
