package dev.dollhouse.jsp;

import com.google.common.collect.Sets;
import dev.dollhouse.internal.web.Views;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A page scope as it stood when a block began. Nothing reports writes to it, so they are found by
 * comparing.
 */
final class PageScope {
  /**
   * Where EL may remember the parameters and headers. A block starts without, to be seen reading
   * them.
   */
  private static final String EL_MEMORY = "org.apache.taglibs.standard.ImplicitObjects";

  private static final Set<String> NO_VARIABLES =
      Set.of(
          PageContext.PAGE,
          PageContext.PAGECONTEXT,
          PageContext.REQUEST,
          PageContext.RESPONSE,
          PageContext.CONFIG,
          PageContext.SESSION,
          PageContext.OUT,
          PageContext.APPLICATION,
          PageContext.EXCEPTION,
          EL_MEMORY,
          SpringTags.CONTEXT);

  final JspContext context;

  private final Map<String, Object> before;
  private final @Nullable Object escaping;

  /** What the body finds: as before, but with copies, so that writing an equal value shows too. */
  private Map<String, Object> given;

  PageScope(JspContext context) {
    this.context = context;
    this.before = variables(context);
    this.given = before;
    before.forEach(this::giveCopy);
    set(context, EL_MEMORY, null);
    SpringTags.forgetBindings(context);
    this.escaping = SpringTags.escaping(context);
  }

  private void giveCopy(String name, Object value) {
    Object copy = copy(value);
    if (copy != value) {
      given = hasCopies() ? given : new HashMap<>(before);
      given.put(name, copy);
      context.setAttribute(name, copy);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean hasCopies() {
    return given != before;
  }

  static Map<String, Object> variables(JspContext context) {
    Map<String, Object> variables = new HashMap<>();
    Enumeration<String> names = context.getAttributeNamesInScope(PageContext.PAGE_SCOPE);
    while (names.hasMoreElements()) {
      String name = names.nextElement();
      if (isVariable(name)) {
        variables.put(name, context.getAttribute(name));
      }
    }
    return variables;
  }

  private static boolean isVariable(String name) {
    return !NO_VARIABLES.contains(name) && !Views.isPlumbing(name);
  }

  @SuppressWarnings({"removal", "deprecation", "BoxedPrimitiveConstructor"})
  private static Object copy(Object value) {
    if (value instanceof String text) {
      return new String(text);
    } else if (value instanceof Boolean flag) {
      return new Boolean(flag);
    } else if (value instanceof Long number) {
      return new Long(number);
    }
    return value instanceof Integer number ? new Integer(number) : value;
  }

  Map<String, Object> before() {
    return before;
  }

  /** Tells whether a variable's value came from the body. */
  boolean isNew(String name, @Nullable Object value) {
    return value != given.get(name) && (!hasCopies() || value != before.get(name));
  }

  /** Returns what the body set, with null for what it removed. */
  Map<String, @Nullable Object> changes() {
    Map<String, Object> now = variables(context);
    if (holdsJust(now)) {
      return Map.of();
    }
    Map<String, @Nullable Object> changes = new TreeMap<>();
    for (String name : Sets.union(now.keySet(), given.keySet())) {
      if (now.get(name) != given.get(name)) {
        changes.put(name, now.get(name));
      }
    }
    return changes;
  }

  private boolean holdsJust(Map<String, Object> now) {
    for (Map.Entry<String, Object> variable : now.entrySet()) {
      if (variable.getValue() != given.get(variable.getKey())) {
        return false;
      }
    }
    return now.size() == given.size();
  }

  boolean changedEscaping() {
    return context.getAttribute(SpringTags.CONTEXT) != null
        && !Objects.equals(escaping, SpringTags.escaping(context));
  }

  /** Takes the body's changes back, so that it can run again. */
  void undo() {
    changes().keySet().forEach(name -> set(context, name, given.get(name)));
  }

  /** Puts the originals back wherever the body left the copies. */
  void release() {
    if (!hasCopies()) {
      return;
    }
    given.forEach(
        (name, value) -> {
          if (value != before.get(name) && context.getAttribute(name) == value) {
            context.setAttribute(name, before.get(name));
          }
        });
  }

  static void set(JspContext context, String name, @Nullable Object value) {
    if (value == null) {
      context.removeAttribute(name, PageContext.PAGE_SCOPE);
    } else {
      context.setAttribute(name, value);
    }
  }
}
