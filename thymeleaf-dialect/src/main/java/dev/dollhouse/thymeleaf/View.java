package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.web.Views;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.context.IWebContext;
import org.thymeleaf.web.IWebExchange;
import org.thymeleaf.web.servlet.IServletWebExchange;

/**
 * Thymeleaf's context at the place of a block or hole, with the cache and the request state that
 * apply there.
 */
final class View {
  private static final boolean HAS_SERVLET = Frameworks.has("jakarta.servlet.Filter");

  /**
   * The context that the element's processor was given. Inside another block's render, it is a
   * {@link RecordingContext}.
   */
  final IEngineContext context;

  /**
   * Thymeleaf's own context, through which nothing is recorded while the request state is muted.
   */
  final IEngineContext raw;

  final @Nullable IWebExchange exchange;
  final Templates templates;
  final Engine engine;

  /** Null in a web request that the filters do not cover, and outside any request or block. */
  @Nullable RequestState state;

  private @Nullable Map<String, Optional<String>> digests;
  private @Nullable RecordingContext recording;

  View(IEngineContext context, @Nullable FragmentCache given, Templates templates) {
    this.context = context;
    this.raw = RecordingContext.unwrap(context);
    this.templates = templates;
    this.exchange = raw instanceof IWebContext web ? web.getExchange() : null;
    Object request =
        exchange instanceof IServletWebExchange servlet ? servlet.getNativeRequestObject() : null;
    this.state =
        exchange == null ? RequestState.current() : request == null ? null : Views.state(request);
    this.engine = given != null ? given.engine() : state != null ? state.engine() : find(request);
  }

  private static Engine find(@Nullable Object request) {
    FragmentCache found = HAS_SERVLET ? Views.cache(request) : null;
    return found == null ? Engine.absent() : found.engine();
  }

  /** Returns the render of the block around this place, if it is in the same view. */
  @Nullable ExpressionRecorder outer() {
    return context instanceof RecordingContext recording ? recording.body() : null;
  }

  Expressions expressions() {
    return templates.expressions(raw.getConfiguration());
  }

  /** Returns the context that this view's blocks are rendered in, and their reads repeated. */
  RecordingContext recording() {
    if (recording == null) {
      recording = RecordingContext.of(this);
    }
    return recording;
  }

  /** Like {@link #variable}, but mutes the request state itself. */
  @Nullable Object peek(String name) {
    mute();
    try {
      return variable(name);
    } finally {
      unmute();
    }
  }

  void mute() {
    if (state != null) {
      state.mute();
    }
  }

  void unmute() {
    if (state != null) {
      state.unmute();
    }
  }

  <T extends @Nullable Object> T unwatched(Supplier<T> action) {
    return state == null ? action.get() : state.unwatched(action);
  }

  /** Returns a variable without loading it if it is lazy. The request state must be muted. */
  @Nullable Object variable(String name) {
    if (exchange != null) {
      return exchange.getAttributeValue(name);
    }
    Object lazy = LazyVariables.find(raw, name);
    return lazy != null ? lazy : raw.getVariable(name);
  }

  Object selection() {
    return !raw.hasSelectionTarget()
        ? NoSelection.ABSENT
        : requireNonNullElse(raw.getSelectionTarget(), NoSelection.NULL);
  }

  /**
   * The two ways to have no selected object. If it is absent, {@code *{…}} reads variables. If it
   * is null, {@code *{…}} fails.
   */
  enum NoSelection {
    ABSENT,
    NULL
  }

  @Nullable String digestOf(String reference) {
    if (digests == null) {
      digests = new HashMap<>();
    }
    return digests
        .computeIfAbsent(
            reference,
            unused -> unwatched(() -> Optional.ofNullable(templates.digest(reference, raw))))
        .orElse(null);
  }
}
