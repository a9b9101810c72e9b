package dev.dollhouse.internal.block;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Service;
import dev.dollhouse.internal.read.Source;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * A cache without a template engine. A body is Java code that reports its reads as an adapter
 * would.
 */
final class CacheFixture implements AutoCloseable {
  final FragmentCache cache;
  final Engine engine;
  final AtomicInteger renders = new AtomicInteger();

  CacheFixture() {
    this(FragmentCache.builder());
  }

  CacheFixture(FragmentCache.Builder settings) {
    this.cache = settings.release("test").build();
    this.engine = cache.engine();
  }

  /** What a template does. */
  interface Body {
    String render(Use use) throws Exception;
  }

  /** An operation that is written in the test. */
  static final class Op implements Operation {
    final AtomicInteger calls = new AtomicInteger();
    private final String name;
    private final Kind kind;
    private final Function<Object[], Object> code;

    Op(String name, Kind kind, Function<Object[], Object> code) {
      this.name = name;
      this.kind = kind;
      this.code = code;
    }

    @Override
    public Kind kind() {
      return kind;
    }

    @Override
    public Object apply(Source source, Object[] arguments) {
      calls.incrementAndGet();
      return code.apply(arguments);
    }

    @Override
    public String describe(List<String> arguments) {
      return name + arguments;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** A bean that is found by its name. */
  record Bean(String name, boolean isScoped) implements Service {
    @Override
    public Object apply(Source source, Object[] arguments) {
      return this;
    }
  }

  static Op code(String name, Function<Object[], Object> code) {
    return new Op(name, Operation.Kind.CODE, code);
  }

  Block block(String name, List<Input> vary, String... ignore) {
    return engine.block(
        new BlockSpec(name, name, Key.digestOf(List.of(name)), vary, Set.of(ignore), false));
  }

  Block block(String name) {
    return block(name, List.of());
  }

  /** Makes one request that meets a block, and returns the output. */
  String request(Block block, Map<String, ?> variables, Body body) {
    var state = new RequestState(engine, null);
    try (RequestState.Attachment attached = state.attach()) {
      return new Use(state, variables, body).run(block);
    }
  }

  @Override
  public void close() {
    cache.close();
  }

  /** One use of a block. */
  final class Use implements Scope, BlockRunner.Body {
    private final RequestState state;
    private final Map<String, ?> variables;
    private final Body body;
    RenderRecorder recorder;
    ReadRecorder reads;

    Use(RequestState state, Map<String, ?> variables, Body body) {
      this.state = state;
      this.variables = variables;
      this.body = body;
    }

    private String run(Block block) {
      return ((Segment.Text)
              Iterables.getOnlyElement(new BlockRunner(block, state, List.of()).run(this, this)))
          .text();
    }

    String include(Block inner, Body itsBody) {
      return new Use(state, variables, itsBody).run(inner);
    }

    Result variable(String name) {
      return reads.variable(Input.variable(name), variables.get(name));
    }

    Result bean(Bean bean) {
      return reads.service(bean, bean);
    }

    String show(Result result) {
      reads.show(result);
      return String.valueOf(result.value());
    }

    String show(Operation operation, Result... arguments) throws Exception {
      return show(reads.call(operation, arguments));
    }

    @Override
    public Policy begin(RenderRecorder given) {
      recorder = given;
      reads = given.reads();
      return new Policy(Duration.ofHours(1), Duration.ZERO, null, List.of());
    }

    @Override
    public String render() {
      renders.incrementAndGet();
      try {
        return body.render(this);
      } catch (Exception e) {
        Throwables.throwIfUnchecked(e);
        throw new AssertionError(e);
      }
    }

    @Override
    public Object read(Input input) {
      return variables.get(input.name());
    }

    @Override
    public List<Object> key() {
      return List.of();
    }

    @Override
    public Object variables() {
      return variables;
    }

    @Override
    public Object templates() {
      return CacheFixture.this;
    }
  }
}
