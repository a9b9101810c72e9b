package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.OpaqueCode;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A summary of the tags and scriptlets in a body. These can read and write variables without EL, so
 * {@link BodyRecorder} uses the summary to key what they may touch.
 *
 * <p>An inner block has its own summary, and a tag file's is added when the tag file starts.
 */
final class BodyContents {
  static final OpaqueCode SCRIPTLET = new OpaqueCode("scriptlet", "Java code", true);

  /** Matches SpEL that uses more than variables: a bean, a class or a constructor. */
  private static final Pattern BEYOND_VARIABLES = Pattern.compile("@|\\bT\\s*\\(|\\bnew\\s");

  final Set<OpaqueCode> opaqueCode = new LinkedHashSet<>();

  /** The literal codes of the body's {@code spring:message} tags. */
  final Set<String> messages = new TreeSet<>();

  /** The variables that its tags, and those of the blocks inside, may set or remove. */
  final Set<String> written = new TreeSet<>();

  /** The beans that it changes with {@code jsp:setProperty}. */
  final Set<String> changedBeans = new TreeSet<>();

  /** Whether it may read any variable of its page scope. */
  boolean readsPageScope;

  /** Whether it has tags that take settings from the page scope or from the tags around them. */
  boolean readsTagState;

  /** Whether it gives a deferred expression to a tag, which may map a name to that. */
  boolean mapsVariables;

  boolean hasSpringTags;
  boolean hasSecurityChecks;

  /** Whether a known tag in it runs the application's code, such as a converter. */
  boolean runsUnseenCode;

  /** Whether it, or a block inside, runs a body or fragment that its tag file was given. */
  boolean invokesFragments;

  BodyContents(CompiledTag body, boolean holdsJava) {
    if (holdsJava) {
      opaqueCode.add(SCRIPTLET);
    }
    addBodyOf(body, false);
  }

  private void addBodyOf(CompiledTag parent, boolean inBlock) {
    invokesFragments |= parent.invokesFragments;
    if (parent.findsAttributes && !inBlock) {
      changedBeans.addAll(parent.changedBeans);
      readsPageScope = true;
      runsUnseenCode = true;
    }
    for (CompiledTag tag : parent.children) {
      Stream.of("var", "varStatus")
          .map(tag.literals::get)
          .filter(Objects::nonNull)
          .forEach(written::add);
      if (!inBlock) {
        add(tag);
      }
      addBodyOf(tag, inBlock || tag.isBlock());
    }
  }

  private void add(CompiledTag tag) {
    switch (tag.library()) {
      case CORE ->
          mapsVariables |= tag.expressions.values().stream().anyMatch(text -> text.contains("#{"));
      case FORMAT -> readsTagState = true;
      case SPRING -> addSpring(tag);
      case SECURITY -> hasSecurityChecks |= tag.isSecurityCheck();
      case DATA -> {
        readsPageScope = true;
        runsUnseenCode = true;
      }
      case CUSTOM -> {
        readsPageScope = true;
        opaqueCode.add(new OpaqueCode(tag.name, "a custom tag", false));
      }
      default -> {}
    }
  }

  private void addSpring(CompiledTag tag) {
    readsTagState = true;
    hasSpringTags = true;
    runsUnseenCode |= !tag.isPlainSpring();
    String code = tag.literals.get("code");
    if (code != null && tag.is(TagLibrary.SPRING, "Message")) {
      messages.add(code);
    } else if (tag.is(TagLibrary.SPRING, "Eval")
        && BEYOND_VARIABLES.matcher(tag.literals.getOrDefault("expression", "@")).find()) {
      opaqueCode.add(new OpaqueCode(tag.name, "an expression that may call a bean", false));
    }
  }
}
