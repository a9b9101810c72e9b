package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.dollhouse.internal.key.KeyWriter;
import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The fallback key for a block that uses something without a key, such as an opaque object or a
 * scriptlet.
 *
 * <p>The controller can only have made such a value from the request. So the entry is
 * <em>narrowed</em>: it is keyed by the URL, the user, and each header, cookie and session
 * attribute that the application has read in requests for this block.
 */
final class Narrowing {
  /** Narrows for opaque code whose arguments are in the key. */
  static final Input VISITOR = new Input(Input.Kind.CONTEXT, "visitor and URL");

  /**
   * Narrows for a value that may differ if one request uses the block twice. Such an entry is valid
   * only for requests that use the block once.
   */
  static final Input VISITOR_ONCE = new Input(Input.Kind.CONTEXT, "visitor and URL, once");

  private static final int MAX_INPUTS = 64;
  private static final Object IMPOSSIBLE = new Object();

  private final Engine engine;
  private final boolean loop;
  private volatile List<Input> inputs = List.of();

  /**
   * Whether a request has used the block twice, which rules out {@link #VISITOR_ONCE} from then on.
   */
  private volatile boolean repeats;

  Narrowing(Engine engine, boolean loop) {
    this.engine = engine;
    this.loop = loop;
  }

  static boolean isOne(Input input) {
    return input.kind() == Input.Kind.CONTEXT
        && (input.equals(VISITOR) || input.equals(VISITOR_ONCE));
  }

  /** Tells whether a narrowed key would set this use of the block apart from every other. */
  boolean isPossible(RequestState state, Scope scope, Input kind) {
    if (kind.equals(VISITOR_ONCE) && (loop || repeats || meetsAgain(state))) {
      return false;
    }
    return scope.isWeb() && state.web() != null && !state.requestReads.isIncomplete();
  }

  private boolean meetsAgain(RequestState state) {
    if (state.requestReads.metNarrowed(this)) {
      repeats = true;
    }
    return repeats;
  }

  boolean repeats() {
    return repeats;
  }

  /** Adds the inputs that the application has read in a request whose render has ended. */
  void learn(RequestState state) {
    add(state.requestReads.narrowing(requireNonNull(state.web()), engine.settings().visitors()));
  }

  /** Returns the inputs that narrowed keys hold, besides the URL and the user. */
  List<Input> inputs() {
    return inputs;
  }

  synchronized void add(Set<Input> read) {
    if (!inputs.containsAll(read)) {
      Set<Input> union = Sets.union(read, Set.copyOf(inputs));
      inputs = (union.size() > MAX_INPUTS ? read : union).stream().sorted().toList();
    }
  }

  /**
   * Returns the value to key for {@link #VISITOR} or {@link #VISITOR_ONCE}. If narrowing is not
   * possible, it returns an object that has no key.
   */
  Object read(RequestState state, Scope scope, Input kind) {
    if (!isPossible(state, scope, kind)) {
      return IMPOSSIBLE;
    }
    List<@Nullable Object> values = new ArrayList<>();
    values.add(state.value(Input.URL));
    values.add(state.value(engine, scope, Input.USER));
    var trial = new KeyWriter(engine.shapes);
    for (Input input : inputs) {
      Object value = state.value(engine, scope, input);
      values.add(input.toString());
      values.add(trial.value(value) ? value : Arrays.asList("session", state.value(Input.SESSION)));
    }
    return values;
  }
}
