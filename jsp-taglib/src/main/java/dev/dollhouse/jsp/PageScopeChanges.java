package dev.dollhouse.jsp;

import com.google.common.collect.Sets;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.PlainValues;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reports the variables that a body has changed in one page scope, so that a hit can make the same
 * changes.
 */
final class PageScopeChanges {
  private final BodyRecorder body;
  private final PageScope scope;

  /** The variables that nothing reads after the block. */
  private final Set<String> unread;

  PageScopeChanges(BodyRecorder body, PageScope scope, Set<String> unread) {
    this.body = body;
    this.scope = scope;
    this.unread = scope.context == body.page ? unread : Set.of();
  }

  void report() {
    if (scope.changedEscaping()) {
      body.render.refuse(
          new NotCached.Unsupported(
              "it holds spring:htmlEscape, which a hit would not run",
              "Put that before the block."));
    }
    if (scope.context == body.page) {
      reportRemovals();
    }
    Set<String> changed = scope.changed();
    for (String name : Sets.union(changed, scope.written)) {
      if (!unread.contains(name)) {
        report(name, changed.contains(name));
      }
    }
  }

  /**
   * Reports removals. Setting a variable to null removes it from every scope, so a hit must do that
   * even if the page scope did not have it.
   */
  private void reportRemovals() {
    for (String name : body.render.removedAttributes()) {
      if (!name.contains(".") && !unread.contains(name) && body.page.getAttribute(name) == null) {
        body.render.assign(Input.variable(name), null);
      }
    }
  }

  private void report(String name, boolean changed) {
    Input input = body.scopes.inputOf(scope.context, name);
    Result assigned = body.scopes.assigned(input);
    if (scope.isRemapped(name)) {
      body.render.refuse(
          new NotCached.SideEffect(
              "it sets `" + name + "` to a deferred expression", "Set it before the block."));
    } else if (changed || assigned != null) {
      reportValue(name, assigned);
    } else if (!body.scopes.hasBound(input)) {
      // A tag may have set the variable to the value that it had. With another starting value that
      // would be a change, so key the starting value.
      Result variable = body.reads.variable(input, scope.before.get(name));
      if (body.engine.shapes().isScalar(variable.value())) {
        body.reads.show(variable);
      }
    }
  }

  private void reportValue(String name, @Nullable Result assigned) {
    if (scope.context != body.page) {
      body.render.refuse(
          new NotCached.SideEffect(
              "the body passed to it sets `" + name + "`", "Set it before the tag."));
      return;
    }
    Object value = scope.context.getAttribute(name);
    if (assigned != null && assigned.value() == value && PlainValues.isPlain(value)) {
      body.reads.whole(assigned);
    }
    body.render.assign(Input.variable(name), value);
  }
}
