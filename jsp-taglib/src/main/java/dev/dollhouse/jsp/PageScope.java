package dev.dollhouse.jsp;

import dev.dollhouse.internal.web.Views;
import jakarta.el.ValueExpression;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of a page scope from when a block began. The JSP API does not report writes to the
 * scope, so they are found by comparing it with the snapshot.
 */
final class PageScope {
  /**
   * The attribute in which EL may cache the parameters and headers. It is removed when a block
   * begins, so that the body reads them from the request, where the reads are recorded.
   */
  private static final String EL_CACHE = "org.apache.taglibs.standard.ImplicitObjects";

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
          EL_CACHE,
          SpringTags.CONTEXT,
          SpringTags.EVALUATION_CONTEXT);

  final JspContext context;
  final Map<String, Object> before;

  /** The variables that the body's tags may set or remove. */
  final Set<String> written = new TreeSet<>();

  /** The deferred expression that each name stood for, if the body may map it to another. */
  private final Map<String, @Nullable ValueExpression> mappings = new HashMap<>(0);

  private final @Nullable Object escaping;

  PageScope(JspContext context) {
    this.context = context;
    this.before = variables(context);
    set(context, EL_CACHE, null);
    SpringTags.forgetBindings(context);
    this.escaping = SpringTags.escaping(context);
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

  static boolean isVariable(String name) {
    return !NO_VARIABLES.contains(name) && !Views.isFrameworkAttribute(name);
  }

  /** Returns the variables that the body has set to another object, or removed. */
  Set<String> changed() {
    Map<String, Object> now = variables(context);
    Set<String> changed = new TreeSet<>();
    before.forEach(
        (name, value) -> {
          if (now.remove(name) != value) {
            changed.add(name);
          }
        });
    changed.addAll(now.keySet());
    return changed;
  }

  void rememberMappings(Set<String> names) {
    names.stream()
        .filter(name -> !mappings.containsKey(name))
        .forEach(name -> mappings.put(name, mappingOf(name)));
  }

  /** Tells whether the body has mapped a name to a deferred expression. */
  @SuppressWarnings("ReferenceEquality")
  boolean isRemapped(String name) {
    return mappings.containsKey(name) && mappings.get(name) != mappingOf(name);
  }

  private @Nullable ValueExpression mappingOf(String name) {
    return context.getELContext().getVariableMapper().resolveVariable(name);
  }

  boolean changedEscaping() {
    return context.getAttribute(SpringTags.CONTEXT) != null
        && !Objects.equals(escaping, SpringTags.escaping(context));
  }

  void undo() {
    changed().forEach(name -> set(context, name, before.get(name)));
  }

  static void set(JspContext context, String name, @Nullable Object value) {
    if (value == null) {
      context.removeAttribute(name, PageContext.PAGE_SCOPE);
    } else {
      context.setAttribute(name, value);
    }
  }
}
