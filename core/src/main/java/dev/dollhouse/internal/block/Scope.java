package dev.dollhouse.internal.block;

import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.store.Input;
import java.io.Writer;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What an adapter knows about one use of a block: its variables, its {@code key}, and how its
 * template engine behaves. Reading from a scope loads and records nothing.
 *
 * <p>The dialect's and the JSP tags' {@code BlockContext} implement it, and so does a guest page's
 * {@code PageInputs}. The defaults are those of a block in a template.
 */
public interface Scope {
  /** Returns the value of an input that it {@link #answers}. */
  @Nullable Object read(Input input);

  /** Tells whether this scope supplies an input's value. If not, the request does. */
  default boolean answers(Input input) {
    return input.kind().isOfView();
  }

  /**
   * Returns the object to key in place of one of the template engine's own wrappers. Any other
   * value is returned as it is.
   */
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

  /** Gives the view this use's own variables, such as a loop's item. Calls may nest. */
  default void enter() {}

  /** Undoes {@link #enter}. */
  default void leave() {}

  /** Returns the value of the block's {@code key}, as a list of its parts. */
  List<? extends @Nullable Object> key();

  /** Returns what the author calls a part of the {@link #key}. */
  default String nameOfKey(int index) {
    return key().size() == 1 ? "key" : "key part " + (index + 1);
  }

  /** Returns the digest that an included template has now, or null if it is gone. */
  default @Nullable String digestOf(String template) {
    return null;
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
   * Tells whether the body may change the request and the response. A guest page's may, since the
   * request ends with it and its entry holds the response.
   */
  default boolean keepsEffects() {
    return false;
  }

  /**
   * Tells whether a hit repeats the body's calls, as a block's does. A page or a loader skips all.
   */
  default boolean repeatsCalls() {
    return true;
  }

  /**
   * Tells whether the adapter reports its own misses and their reasons, as guest pages do. The
   * engine then does not.
   */
  default boolean reportsMisses() {
    return false;
  }

  /**
   * Returns a test that must pass at the end of the request before the entry goes to the shared
   * store, or null if none is needed. A guest page has one, since a later filter may use an
   * attribute that its key lacks.
   */
  default @Nullable BooleanSupplier confirmation() {
    return null;
  }

  /**
   * Returns the reason to give when the output holds a hole of another view, which this scope could
   * not render on a hit.
   */
  default NotCached foreignHole() {
    return new NotCached.Unsupported(
        "it holds a hole of another view", "Move the hole into its own template.");
  }

  /** Tells whether the key holds an input already, or it is the same for all who use the block. */
  default boolean covers(Input input) {
    return false;
  }

  /**
   * Hears that code asks the request for an input. Returns true if the adapter has recorded the
   * result of that code instead, so that the input need not be keyed. For example, a page keys the
   * resolved locale rather than the header that Spring resolves it from.
   */
  default boolean explains(Input input) {
    return false;
  }

  /** Hears of an input that a block inside has read, on a hit as on a miss. */
  default void innerBlockRead(Input input) {}

  /**
   * Tells the guest page that is rendering, if any, of templates that the block's output comes
   * from.
   */
  default void tellPageOf(Set<String> templates) {}

  /** Returns what to give code that asks the request for an attribute. */
  default @Nullable Object handOut(Result attribute) {
    return attribute.value();
  }

  /**
   * Returns the read that gave a variable of the body its value, as with {@code th:with}. Returns
   * null if the body did not define the variable.
   */
  default @Nullable Result local(Input variable) {
    return null;
  }

  /**
   * Tells whether the body itself set an input to this value, in a way that {@link #local} does not
   * know.
   */
  default boolean definedInside(Input input, @Nullable Object value) {
    return false;
  }

  /**
   * Translates an inner block's variable into this scope's input for it. Returns null if this scope
   * cannot see the variable.
   */
  default @Nullable Input adopt(Scope inner, Input input) {
    if (inner.variables() == variables()) {
      return input;
    }
    return input.kind() == Input.Kind.VARIABLE && inner.variablesAreAttributes()
        ? new Input(Input.Kind.ATTRIBUTE, input.name())
        : null;
  }

  /** Reports the templates behind a path that the body includes through the container. */
  default void includes(String path, RenderRecorder recorder) {}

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

  /**
   * Returns an object that is the same for the scopes of one template engine, which find the same
   * templates and can repeat each other's reads.
   */
  default Object templates() {
    return this;
  }
}
