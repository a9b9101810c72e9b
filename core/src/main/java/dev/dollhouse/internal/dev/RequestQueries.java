package dev.dollhouse.internal.dev;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.dollhouse.internal.block.Frameworks;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls in one request that ran SQL for a model attribute. Only its own thread uses it. */
final class RequestQueries {
  /** Each call, counted once for each statement that it ran. */
  final Multiset<ModelCall> calls = LinkedHashMultiset.create();

  private final Set<ModelCall> writing = new HashSet<>();
  private final Set<String> readOutside = new HashSet<>();

  /** Counts a statement. The call is null if its result does not go into the model. */
  void add(@Nullable ModelCall call, boolean writes) {
    if (call != null && writes) {
      writing.add(call);
    } else if (call != null) {
      calls.add(call);
    }
  }

  /**
   * Notes that something outside any block read an attribute. A read of a form's binding result
   * counts as one of its object.
   */
  void readOutsideBlocks(String attribute) {
    readOutside.add(attribute.replace(Frameworks.BINDING_RESULT, ""));
  }

  /** Tells whether the call has to be made even if every block is a hit. */
  boolean needs(ModelCall call) {
    return writing.contains(call) || readOutside.contains(call.attribute());
  }
}
