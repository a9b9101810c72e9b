package dev.dollhouse.jsp;

import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import dev.dollhouse.internal.web.Views;
import jakarta.servlet.http.HttpSession;
import jakarta.servlet.jsp.PageContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records a body's reads of attributes in the page, request, session and application scopes. */
final class AttributeReads {
  private static final List<Kind> WIDER_SCOPES =
      List.of(Kind.ATTRIBUTE, Kind.SESSION_ATTRIBUTE, Kind.APPLICATION_ATTRIBUTE);

  private final BodyRecorder body;

  AttributeReads(BodyRecorder body) {
    this.body = body;
  }

  /** Searches as {@code findAttribute} does. Each scope that lacks the name is a read as well. */
  Result find(PageContext page, String name) {
    Result found = read(page, Kind.VARIABLE, name);
    for (int i = 0; i < WIDER_SCOPES.size() && found.value() == null; i++) {
      Kind scope = WIDER_SCOPES.get(i);
      if (found.origin() != Origin.IGNORED) {
        body.reads.testPresence(found);
      }
      if (scope != Kind.SESSION_ATTRIBUTE || page.getSession() != null) {
        found = read(page, scope, name);
      }
    }
    return found;
  }

  Result read(PageContext page, Kind scope, String name) {
    if (scope == Kind.VARIABLE) {
      return body.scopes.read(page, name);
    }
    Object value = body.state.unwatched(() -> valueIn(page, scope, name));
    return Views.isFrameworkAttribute(name)
        ? Result.hidden(value, Origin.SKIPPED)
        : body.reads.variable(new Input(scope, name), value);
  }

  private static @Nullable Object valueIn(PageContext page, Kind scope, String name) {
    if (scope != Kind.SESSION_ATTRIBUTE) {
      return page.getAttribute(
          name,
          scope == Kind.ATTRIBUTE ? PageContext.REQUEST_SCOPE : PageContext.APPLICATION_SCOPE);
    }
    HttpSession session = page.getSession();
    try {
      return session == null ? null : session.getAttribute(name);
    } catch (IllegalStateException invalidated) {
      return null;
    }
  }

  boolean isToken(String name) {
    return body.engine.settings().tokenAttributes().contains(name);
  }
}
