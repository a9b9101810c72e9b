package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an adapter knows about one use of a block. Reading from it loads and records nothing. */
public interface Scope {
  /** Returns the value of an input that is {@linkplain Input.Kind#isOfView of the view}. */
  @Nullable Object read(Input input);

  /** Returns what stands for a value in a key, if the template engine's own types need that. */
  default @Nullable Object keyable(@Nullable Object value) {
    return value;
  }

  /** Tells whether the value can differ between two uses of the block in one request. */
  default boolean isLocal(Input input) {
    return false;
  }

  /** Tells whether a cached loop defines this input for each item. */
  default boolean isOfItem(Input input) {
    return false;
  }

  /** Returns the value of the block's {@code key}, as a list of its parts. */
  List<? extends @Nullable Object> key();

  /** Reports what the {@code key} expression reads. */
  default void readKey(RenderRecorder reads) {}

  /** Returns the digest that an included template has now, or null if it is gone. */
  default @Nullable String digestOf(String template) {
    return null;
  }

  /** Returns the view's own locale. Without one, what its tags read to find a locale is learned. */
  default Locale locale() {
    return Locale.ROOT;
  }

  /** Tells whether the view belongs to the web request. */
  default boolean isWeb() {
    return true;
  }

  /** Tells whether the view keeps its variables as request attributes. */
  default boolean variablesAreAttributes() {
    return false;
  }

  /**
   * Tells whether this is a whole page, which keeps its response's changes and has no block around
   * it.
   */
  default boolean isPage() {
    return false;
  }

  /** Tells whether the key holds an input already, or it is the same for all who use the block. */
  default boolean covers(Input input) {
    return false;
  }

  /** Tells whether the body gave an input this value, for views that cannot report their writes. */
  default boolean definedInside(Input input, @Nullable Object value) {
    return false;
  }

  /** Returns what an inner block's input of the view is to this one, or null if it stops there. */
  default @Nullable Input adopt(Scope inner, Input input) {
    if (inner.variables() == variables()) {
      return input;
    }
    return input.kind() == Input.Kind.VARIABLE && inner.variablesAreAttributes()
        ? new Input(Input.Kind.ATTRIBUTE, input.name())
        : null;
  }

  /** Reports the templates behind a path that the body includes through the container. */
  default void includes(String path, RenderRecorder reads) {}

  /** Returns a writer into the render in progress, or null if nothing else may write into it. */
  default @Nullable Writer writer() {
    return null;
  }

  /** Returns an object that is the same for the scopes that can render each other's holes. */
  default Object holes() {
    return variables();
  }

  /** Returns an object that is the same for the scopes that see the same variables. */
  default Object variables() {
    return this;
  }

  /** Returns an object that is the same for the scopes that find the same templates. */
  default Object templates() {
    return this;
  }
}
