package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the variables that a block sets only for itself. A hit need not set those again, so they
 * may hold any object, and are keyed only by what is read from them.
 */
final class LocalVariables {
  /**
   * Matches an expression that hands over the whole page scope, so that any variable may be read.
   */
  private static final Pattern WHOLE_SCOPE =
      Pattern.compile(
          "\\bpageScope\\b(?!\\.\\w+\\b(?!\\())|\\bpageContext\\b(?!\\.(request|response|session|servletContext)\\b)");

  private final List<CompiledTag> assignments = new ArrayList<>();
  private final List<Mention> mentions = new ArrayList<>();
  private boolean hasUnseenReads;

  /** An expression or an attribute's text, at a position in the page and inside a tag. */
  private record Mention(String text, CompiledTag tag, int position) {}

  void addText(String text, CompiledTag tag, int position) {
    mentions.add(new Mention(text, tag, position));
    hasUnseenReads |= WHOLE_SCOPE.matcher(text).find();
  }

  /** Adds a tag or body. Call it once the tag has been scanned to its end. */
  void addTag(CompiledTag tag) {
    hasUnseenReads |=
        tag.findsAttributes
            || tag.library() == TagLibrary.CUSTOM
            || tag.library() == TagLibrary.DATA;
    if (tag.pageVariable() != null) {
      assignments.add(tag);
    }
  }

  /** Returns the variables that a block sets, and whose values nothing reads after the block. */
  Set<String> of(CompiledTag block) {
    return assignments.stream()
        .filter(assignment -> !hasUnseenReads && assignment.isInside(block))
        .map(assignment -> requireNonNull(assignment.pageVariable()))
        .filter(name -> !name.contains(".") && isAlwaysSetFirst(name, block))
        .collect(Collectors.toSet());
  }

  private boolean isAlwaysSetFirst(String name, CompiledTag block) {
    Pattern word = Pattern.compile("(?<![\\w$])" + Pattern.quote(name) + "(?![\\w$])");
    // In `p.brand`, brand is no variable.
    Pattern property = Pattern.compile("(?<!pageScope)\\.\\w+");
    return mentions.stream()
        .filter(mention -> word.matcher(property.matcher(mention.text()).replaceAll("")).find())
        .allMatch(
            mention ->
                assignments.stream()
                    .anyMatch(
                        set -> name.equals(set.pageVariable()) && covers(set, mention, block)));
  }

  /** Tells whether a tag always runs before a mention, with no end of the block between the two. */
  private static boolean covers(CompiledTag assignment, Mention mention, CompiledTag block) {
    CompiledTag around = requireNonNull(assignment.parent);
    return mention.position() > assignment.end
        && (mention.tag() == around || mention.tag().isInside(around))
        && !block.isInside(around);
  }
}
