package dev.dollhouse.internal.dev;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.dollhouse.internal.block.Frameworks;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls in one request that ran SQL for a model attribute. Only its own thread uses it. */
final class RequestQueries {
  /** How many statements each ran. */
  final Multiset<ModelCall> calls = LinkedHashMultiset.create();

  private final Set<ModelCall> writing = new HashSet<>();
  private final Set<String> readOutside = new HashSet<>();

  /** Takes null for a statement that no such call ran. */
  void add(@Nullable ModelCall call, boolean writes) {
    if (call != null && writes) {
      writing.add(call);
    } else if (call != null) {
      calls.add(call);
    }
  }

  /** A form reads the binding result of its object. */
  void readOutsideBlocks(String attribute) {
    readOutside.add(attribute.replace(Frameworks.BINDING_RESULT, ""));
  }

  /** Tells whether the call has to be made even if every block is a hit. */
  boolean needs(ModelCall call) {
    return writing.contains(call) || readOutside.contains(call.attribute());
  }
}
