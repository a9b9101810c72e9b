package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One tag in a compiled page, or else a bare body: the page's own, or a fragment's. {@link
 * PageScanner} fills it in, and it does not change afterwards.
 */
final class CompiledTag {
  /** The name of the handler's class, which is empty for a body. */
  final String type;

  /** The name as the page writes it, such as {@code c:out}. */
  final String name;

  final Set<String> attributes = new HashSet<>();
  final Map<String, String> literals = new HashMap<>();
  final Map<String, String> expressions = new TreeMap<>();

  /** The beans that its own body changes with {@code jsp:setProperty}. */
  final Set<String> changedBeans = new TreeSet<>();

  final List<CompiledTag> children = new ArrayList<>();

  /** Null for the page's own body. */
  final @Nullable CompiledTag parent;

  /** The position of the tag's end, counted among the page's tags and expressions. */
  int end;

  /** Whether other tags run between its attributes, as those in {@code jsp:attribute} do. */
  boolean isInterrupted;

  /** Whether its own body asks the page scope for a name, as {@code jsp:getProperty} does. */
  boolean findsAttributes;

  /** Whether its own body has {@code jsp:doBody} or {@code jsp:invoke}. */
  boolean invokesFragments;

  /** Whether its own body has an expression, or an action such as {@code jsp:include}. */
  boolean runsCode;

  private final TagLibrary library;

  CompiledTag(String type, String name, @Nullable CompiledTag parent) {
    this.type = type;
    this.name = name;
    this.parent = parent;
    this.library = TagLibrary.of(type);
    if (parent != null) {
      parent.children.add(this);
    }
  }

  static CompiledTag body(@Nullable CompiledTag parent) {
    return new CompiledTag("", "", parent);
  }

  boolean isInside(CompiledTag other) {
    return parent != null && (parent == other || parent.isInside(other));
  }

  /** Returns the page variable that it sets each time that it runs, or null. */
  @Nullable String pageVariable() {
    boolean sets =
        is(TagLibrary.CORE, "Set", "Url")
            || is(TagLibrary.FORMAT, "FormatNumber", "FormatDate")
            || is(TagLibrary.SPRING, "Url", "Message")
            || is(TagLibrary.SECURITY, "Authentication");
    boolean ofPage = !attributes.contains("scope") || "page".equals(literals.get("scope"));
    return sets && ofPage ? literals.get("var") : null;
  }

  TagLibrary library() {
    return library;
  }

  /**
   * Tells whether this is one of a library's tags, given their handlers' names without "Tag", such
   * as "ForEach".
   */
  boolean is(TagLibrary library, String... handlers) {
    return library() == library
        && Arrays.stream(handlers).anyMatch(handler -> type.endsWith('.' + handler + "Tag"));
  }

  boolean isBlock() {
    return is(TagLibrary.OWN, "Fragment", "Each");
  }

  /**
   * Returns the variable of the {@code c:forEach} around this {@code cache:fragment}, if the two
   * can run as an {@link EnclosingLoop}, or else null. The loop must go through all its items, and
   * hold only text and this block.
   */
  @Nullable String loopVariable() {
    boolean isAlone =
        is(TagLibrary.OWN, "Fragment")
            && !isInterrupted
            && expressions.values().stream().noneMatch(text -> text.contains("{"))
            && parent != null
            && parent.is(TagLibrary.CORE, "ForEach")
            && parent.attributes.equals(Set.of("var", "items"))
            && parent.children.size() == 1
            && !(parent.runsCode || parent.findsAttributes || parent.invokesFragments);
    return isAlone ? requireNonNull(parent).literals.get("var") : null;
  }

  /** Returns what the tag does with the value of an attribute. */
  ValueUse useOf(String attribute) {
    String variable = literals.get("var");
    boolean loops =
        is(TagLibrary.OWN, "Each")
            || (is(TagLibrary.CORE, "ForEach") && !attributes.contains("step"));
    if (isBlock() && attribute.equals("key")) {
      return ValueUse.Simple.KEY;
    } else if (is(TagLibrary.CORE, "Set") && attribute.equals("target")) {
      return ValueUse.Simple.CHANGED;
    } else if (isInterrupted || expressions.getOrDefault(attribute, "").contains("#{")) {
      return ValueUse.Simple.ANY;
    } else if (loops && attribute.equals("items")) {
      return new ValueUse.Looped(variable, literals.get("varStatus"), isBlock());
    } else if (variable != null
        && pageVariable() != null
        && is(TagLibrary.CORE, "Set")
        && attribute.equals("value")) {
      return new ValueUse.Assigned(variable);
    } else if (is(TagLibrary.CORE, "Out") && attribute.equals("value")) {
      return ValueUse.Simple.PRINTED;
    } else if (is(TagLibrary.SPRING, "Message")
        && (attribute.equals("code") || attribute.equals("message"))) {
      return ValueUse.Simple.MESSAGE;
    } else if (library() == TagLibrary.TAG_FILE) {
      return new ValueUse.Passed(this, attribute);
    } else if (isSecurityCheck()) {
      return new ValueUse.Checked(this, attribute);
    }
    boolean formats =
        library() == TagLibrary.FORMAT
            || is(TagLibrary.CORE, "Out", "Url", "Param")
            || isPlainSpring()
            || is(TagLibrary.OWN, "Hole");
    return formats ? ValueUse.Simple.FORMATTED : ValueUse.Simple.ANY;
  }

  /** Tells whether it is one of Spring's tags that runs none of the application's converters. */
  boolean isPlainSpring() {
    return is(TagLibrary.SPRING, "Message", "Argument", "Url", "Param", "EscapeBody", "HtmlEscape");
  }

  boolean isSecurityCheck() {
    return is(TagLibrary.SECURITY, "JspAuthorize", "Authentication");
  }
}
