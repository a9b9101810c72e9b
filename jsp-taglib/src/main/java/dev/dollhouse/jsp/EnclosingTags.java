package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.LoopStatus;
import dev.dollhouse.internal.spring.SpringErrors;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.jstl.core.LoopTagStatus;
import jakarta.servlet.jsp.tagext.JspFragment;
import jakarta.servlet.jsp.tagext.JspTag;
import jakarta.servlet.jsp.tagext.SimpleTag;
import jakarta.servlet.jsp.tagext.SimpleTagSupport;
import jakarta.servlet.jsp.tagext.Tag;
import jakarta.servlet.jsp.tagext.TagAdapter;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.jasper.runtime.JspFragmentHelper;
import org.jspecify.annotations.Nullable;

/**
 * Finds the state that the tags around a block pass to the tags inside it without EL: bodies,
 * fragment attributes and formatting settings.
 */
final class EnclosingTags {
  private static final Method BODY =
      accessible(() -> SimpleTagSupport.class.getDeclaredMethod("getJspBody"));
  private static final List<String> FORMAT_GETTERS =
      List.of("getTimeZone", "getLocalizationContext", "getPrefix");

  private EnclosingTags() {}

  /** Returns the handlers around a tag, innermost first, through the tag files that it is in. */
  static List<JspTag> ancestors(Tag tag) {
    List<JspTag> found = new ArrayList<>();
    JspTag each = parentOf(tag);
    while (each != null) {
      each = each instanceof TagAdapter adapter ? adapter.getAdaptee() : each;
      found.add(each);
      each = parentOf(each);
    }
    return found;
  }

  private static @Nullable JspTag parentOf(JspTag tag) {
    if (tag instanceof BlockTag block) {
      return block.parent();
    } else if (tag instanceof SimpleTag simple) {
      return simple.getParent();
    }
    return tag instanceof Tag classic ? classic.getParent() : null;
  }

  private static @Nullable JspFragment bodyOf(SimpleTagSupport handler) {
    return (JspFragment) call(BODY, handler);
  }

  /** Returns the fragment attributes and the body that a tag file was called with. */
  static List<JspFragment> passedTo(PageContext tagFile) {
    List<JspFragment> fragments = new ArrayList<>(fragmentAttributes(tagFile));
    JspFragment body =
        JasperInternals.ownerOf(tagFile) instanceof SimpleTagSupport handler
            ? bodyOf(handler)
            : null;
    if (body != null) {
      fragments.add(body);
    }
    return fragments;
  }

  /** Returns every body and fragment attribute that a tag file's block could end up invoking. */
  static List<JspFragment> passedIn(Tag tag, JspContext own) {
    List<JspFragment> fragments = new ArrayList<>(fragmentAttributes(own));
    for (JspTag ancestor : ancestors(tag)) {
      JspFragment body = ancestor instanceof SimpleTagSupport simple ? bodyOf(simple) : null;
      if (body != null) {
        fragments.add(body);
      }
    }
    Set<JspContext> seen = new HashSet<>(Set.of(own));
    for (int i = 0; i < fragments.size(); i++) {
      if (seen.add(fragments.get(i).getJspContext())) {
        fragments.addAll(fragmentAttributes(fragments.get(i).getJspContext()));
      }
    }
    return fragments;
  }

  private static List<JspFragment> fragmentAttributes(JspContext context) {
    return new TreeMap<>(PageScope.variables(context))
        .values().stream()
            .filter(JspFragment.class::isInstance)
            .map(JspFragment.class::cast)
            .toList();
  }

  /** Names a fragment by its page and its number there. One that Jasper did not make is opaque. */
  static Object identify(JspFragment fragment, Sources sources) {
    Integer number = numberOf(fragment);
    return number == null
        ? fragment
        : List.of(sources.compiled(fragment.getClass()).digest, number);
  }

  /** Returns the number of a fragment in its page, or null if Jasper did not make it. */
  static @Nullable Integer numberOf(JspFragment fragment) {
    return fragment instanceof JspFragmentHelper helper ? JasperInternals.numberOf(helper) : null;
  }

  /**
   * Returns the settings of the {@code fmt:timeZone} and {@code fmt:bundle} tags around a tag, and
   * the classes of the custom ones.
   */
  static List<@Nullable Object> formatting(Tag tag) {
    List<@Nullable Object> settings = new ArrayList<>();
    for (JspTag ancestor : ancestors(tag)) {
      if (ParentLookups.isCustom(ancestor)) {
        settings.add(ancestor.getClass().getName());
      }
      if (ancestor.getClass().getPackageName().endsWith(".fmt")) {
        Arrays.stream(ancestor.getClass().getMethods())
            .filter(
                method ->
                    FORMAT_GETTERS.contains(method.getName()) && method.getParameterCount() == 0)
            .sorted(Comparator.comparing(Method::getName))
            .forEach(getter -> settings.add(keyable(call(getter, ancestor))));
      }
    }
    return settings;
  }

  /**
   * Returns a keyable form of a loop's status, JSTL's bundle or Spring's binding result. Returns
   * any other value unchanged.
   */
  static @Nullable Object keyable(@Nullable Object value) {
    if (value instanceof LoopStatus own) {
      return Arrays.asList(own.getIndex(), own.getSize(), own.getCurrent());
    } else if (Bundles.HAS_JSTL && value instanceof LoopTagStatus jstl) {
      return Arrays.asList(
          jstl.getIndex(),
          jstl.getCount(),
          jstl.isLast(),
          jstl.getCurrent(),
          jstl.getBegin(),
          jstl.getEnd(),
          jstl.getStep());
    }
    return value != null && Bundles.isContext(value)
        ? Bundles.key(value)
        : SpringErrors.keyable(value);
  }

  static boolean isStatus(@Nullable Object value) {
    return value instanceof LoopStatus || (Bundles.HAS_JSTL && value instanceof LoopTagStatus);
  }

  private static @Nullable Object call(Method method, Object target) {
    try {
      return method.invoke(target);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(method + " failed", e);
    }
  }

  private static <T extends AccessibleObject> T accessible(Callable<T> finder) {
    try {
      T member = finder.call();
      member.setAccessible(true);
      return member;
    } catch (Exception e) {
      throw new LinkageError(
          "This JSP engine is not supported. Use Jasper, as Tomcat and Jetty do.", e);
    }
  }
}
