package dev.dollhouse.jsp;

import com.google.common.base.Splitter;
import dev.dollhouse.internal.block.BlockRunner;
import dev.dollhouse.internal.block.LoopStatus;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.Sequences;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code <cache:each>}: a loop with an entry for each item, all read in one batch. */
public final class EachTag extends BlockTag {
  private List<?> items = List.of();
  private @Nullable BlockContext[] scopes = {};
  private final Map<Integer, LoopStatus> statuses = new HashMap<>();
  private String variable = "";
  private @Nullable String status;

  /** Set if an enclosing block is recording this loop's items. */
  private @Nullable RecordedLoop recorded;

  public void setItems(@Nullable Object value) {
    if (value instanceof RecordedLoop loop) {
      recorded = loop;
      items = loop.values();
    } else {
      items =
          Sequences.itemsOf(
              value instanceof String text
                  ? Splitter.on(',').omitEmptyStrings().splitToList(text)
                  : value);
    }
  }

  public void setVar(String name) {
    variable = name;
  }

  public void setVarStatus(String name) {
    status = name;
  }

  @Override
  BlockRunner start(ParsedBlock parsed, RequestState open) {
    boolean needsVariables =
        attributes.isDeferred(Attribute.IF) || attributes.isDeferred(Attribute.KEY);
    scopes = new BlockContext[items.size()];

    for (int i = 0; i < items.size(); i++) {
      if (needsVariables) {
        enter(i);
      }
      scopes[i] = prepare(parsed, open, i);
    }
    return new BlockRunner(parsed.block(), open, Arrays.asList(scopes));
  }

  @Override
  int count() {
    return items.size();
  }

  @Override
  @Nullable BlockContext scopeOf(int item) {
    BlockContext scope = item < scopes.length ? scopes[item] : null;
    if (scope != null) {
      // Drop the reference. The scope will hold all that its render reads, and a pooled tag in the
      // body keeps this tag alive.
      scopes[item] = null;
    }
    return scope;
  }

  @Override
  void setVariables(int item) {
    PageScope.set(page(), variable, items.get(item));
    if (status != null) {
      page().setAttribute(status, itemVariable(status, item));
    }
    if (recorded != null) {
      recorded.moveTo(item);
    }
  }

  @Override
  String variable() {
    return variable;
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
