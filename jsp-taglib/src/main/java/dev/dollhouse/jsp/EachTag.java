package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.dollhouse.internal.block.Lookup;
import dev.dollhouse.internal.block.LoopBatch;
import dev.dollhouse.internal.block.LoopStatus;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.Sequences;
import dev.dollhouse.internal.store.Segment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code <cache:each>}: a loop with an entry for each item, all read in one batch. */
public final class EachTag extends BlockTag {
  private List<@Nullable Object> items = List.of();
  private @Nullable BlockContext[] uses = {};
  private final Map<Integer, LoopStatus> statuses = new HashMap<>();
  private String variable = "";
  private @Nullable String status;
  private @Nullable LoopBatch batch;

  public void setItems(@Nullable Object value) {
    attributes.forgetNames();
    items =
        Sequences.itemsOf(
            value instanceof String text
                ? Splitter.on(',').omitEmptyStrings().splitToList(text)
                : value);
  }

  public void setVar(String name) {
    variable = name;
  }

  public void setVarStatus(String name) {
    status = name;
  }

  @Override
  void start(ParsedBlock at, @Nullable RequestState open) {
    for (Attribute attribute : attributes.names().keySet()) {
      for (String name : attributes.namesIn(attribute)) {
        if (defines(name)) {
          throw new IllegalArgumentException(
              at.place()
                  + ": "
                  + attribute
                  + " reads `"
                  + name
                  + "` before the loop has set it. Write "
                  + attribute
                  + "=\"#{…}\" with # instead of $.");
        }
      }
    }
    if (open == null) {
      return;
    }
    boolean needsVariables =
        attributes.isDeferred(Attribute.IF) || attributes.isDeferred(Attribute.KEY);
    uses = new BlockContext[items.size()];
    List<BlockContext> cached = new ArrayList<>(items.size());
    for (int i = 0; i < items.size(); i++) {
      if (needsVariables) {
        enter(i);
      }
      BlockContext use = prepare(at, open, i);
      uses[i] = use;
      if (use != null) {
        cached.add(use);
      }
    }
    batch = at.block().openAll(open, cached);
  }

  @Override
  int count() {
    return items.size();
  }

  @Override
  @Nullable BlockContext use(int item) {
    return batch == null ? null : uses[item];
  }

  @Override
  @Nullable List<Segment> take(BlockContext use) {
    return requireNonNull(batch).take(use);
  }

  @Override
  Lookup lookUp(ParsedBlock at, BlockContext use) {
    return requireNonNull(batch).open(use);
  }

  @Override
  void bypass() {
    if (batch != null) {
      batch.disturb();
    }
  }

  @Override
  void enter(int item) {
    PageScope.set(page(), variable, items.get(item));
    if (status != null) {
      page().setAttribute(status, itemVariable(status, item));
    }
  }

  @Override
  boolean defines(String name) {
    return name.equals(variable) || name.equals(status);
  }

  @Override
  @Nullable Object itemVariable(String name, int item) {
    return name.equals(variable)
        ? items.get(item)
        : statuses.computeIfAbsent(
            item,
            unused -> LoopStatus.of(item, items.size(), item == items.size() - 1, items.get(item)));
  }

  /** Removes the variables, as {@code c:forEach} does. */
  @Override
  public void doFinally() {
    super.doFinally();
    PageScope.set(page(), variable, null);
    if (status != null) {
      PageScope.set(page(), status, null);
    }
  }
}
