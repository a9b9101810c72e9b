package dev.dollhouse.internal.block;

import com.google.common.collect.Sets;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.store.Input;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The inputs that one block's renders have read on this node. Immutable.
 *
 * <p>The {@link #id} names the inputs but not their flags. That is safe because a key spells out
 * what became of each opaque value, so a wrong flag only leads to a slot with nothing in it.
 */
final class Learned {
  static final int MAX_INPUTS = 64;

  /** The {@code key} expression reads the value, so the author covers it if it is opaque. */
  static final int COVERED = 1;

  /** The body changed the value, so its content says nothing about the output. */
  static final int CHANGED = 2;

  final Input[] inputs;
  final int[] flags;

  /** What the application read from the requests whose entries were narrowed. */
  final List<Input> narrowing;

  final Key id;
  private final Key block;

  /** The inputs again, for all the entries to share whose render read just these. */
  final List<Input> asList;

  final Map<Input, Integer> flagsByInput;

  /**
   * Whether no input has a flag, so that a key without an obstacle holds the content of them all.
   */
  final boolean isPlain;

  Learned(Key block, Map<Input, Integer> flagsByInput, Set<Input> narrowing) {
    this.block = block;
    this.flagsByInput = Map.copyOf(flagsByInput);
    this.inputs = flagsByInput.keySet().stream().sorted().toArray(Input[]::new);
    this.flags = Arrays.stream(inputs).mapToInt(flagsByInput::get).toArray();
    this.asList = List.of(inputs);
    this.isPlain = Arrays.stream(flags).allMatch(each -> each == 0);
    this.narrowing = narrowing.stream().sorted().toList();
    this.id =
        Key.digestOf(
            Stream.concat(Stream.of(block.toString()), Arrays.stream(inputs).map(Input::toString))
                .toList());
  }

  int flagsOf(Input input) {
    return isPlain ? 0 : flagsByInput.getOrDefault(input, 0);
  }

  boolean has(Input input) {
    for (Input each : inputs) {
      if (each.equals(input)) {
        return true;
      }
    }
    return false;
  }

  /** Adds a render's reads, whose flags replace older ones. Starts again if the set overflows. */
  @SuppressWarnings("ReferenceEquality")
  Learned with(Map<Input, Integer> reads) {
    if (reads == flagsByInput || holds(reads)) {
      return this;
    }
    Map<Input, Integer> union = new HashMap<>(flagsByInput);
    union.putAll(reads);
    return new Learned(block, overflows(union.keySet()) ? reads : union, Set.copyOf(narrowing));
  }

  private boolean holds(Map<Input, Integer> reads) {
    int found = 0;
    for (int i = 0; i < inputs.length; i++) {
      Integer read = reads.get(inputs[i]);
      found += read != null && read == flags[i] ? 1 : 0;
    }
    return found == reads.size();
  }

  /** Counts a name once, although a view may look for it in several scopes. */
  static boolean overflows(Set<Input> inputs) {
    return inputs.size() > MAX_INPUTS
        && inputs.stream().map(Input::name).distinct().count() > MAX_INPUTS;
  }

  Learned narrowedBy(Set<Input> reads) {
    if (narrowing.containsAll(reads)) {
      return this;
    }
    Set<Input> union = Sets.union(reads, Set.copyOf(narrowing));
    return new Learned(block, flagsByInput, union.size() > MAX_INPUTS ? reads : union);
  }

  Learned mergedWith(Learned newer) {
    return with(newer.flagsByInput).narrowedBy(Set.copyOf(newer.narrowing));
  }
}
