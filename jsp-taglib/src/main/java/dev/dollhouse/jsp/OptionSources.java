package dev.dollhouse.jsp;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.el.lang.ExpressionBuilder;
import org.apache.el.parser.AstIdentifier;
import org.apache.el.parser.AstListData;
import org.apache.el.parser.Node;
import org.jspecify.annotations.Nullable;

/**
 * Inspects the source of the expressions in a block's attributes, without evaluating them.
 *
 * @param tag null if the class file does not show the block
 */
record OptionSources(@Nullable CompiledTag tag) {
  /** Tells whether {@code tags} or {@code until} may differ between two runs of the block. */
  boolean hasComputedTerms() {
    return tag == null
        || Stream.of("tags", "until")
            .anyMatch(name -> tag.attributes.contains(name) && !tag.literals.containsKey(name));
  }

  /**
   * One part of {@code key}.
   *
   * @param variables the names that it reads
   */
  record KeyPart(boolean isVariable, List<String> variables) {
    /**
     * Returns the part's name for messages.
     *
     * @param position what to call a part that is not a plain variable
     */
    String name(String position) {
      String names = String.join(", ", variables);
      return isVariable ? names : names.isEmpty() ? position : position + " (" + names + ")";
    }
  }

  List<KeyPart> keyParts() {
    String expression = tag == null ? null : tag.expressions.get("key");
    if (expression == null) {
      return List.of();
    }
    Node key = ExpressionBuilder.createNode(expression);
    return (key instanceof AstListData ? childrenOf(key) : Stream.of(key))
        .map(part -> new KeyPart(part instanceof AstIdentifier, namesIn(part).distinct().toList()))
        .toList();
  }

  /** Refuses an attribute of a loop that reads one of the loop's variables before it is set. */
  void checkLoopVariables() {
    if (tag == null) {
      return;
    }
    for (String name : Arrays.asList(tag.literals.get("var"), tag.literals.get("varStatus"))) {
      tag.expressions.forEach(
          (attribute, expression) ->
              checkArgument(
                  name == null
                      || attribute.equals("items")
                      || !expression.contains("${")
                      || namesIn(ExpressionBuilder.createNode(expression)).noneMatch(name::equals),
                  "%s reads `%s` before the loop has set it. Write %s=\"#{…}\" with # instead of $.",
                  attribute,
                  name,
                  attribute));
    }
  }

  private static Stream<String> namesIn(Node node) {
    return node instanceof AstIdentifier
        ? Stream.of(node.getImage())
        : childrenOf(node).flatMap(OptionSources::namesIn);
  }

  private static Stream<Node> childrenOf(Node node) {
    return IntStream.range(0, node.jjtGetNumChildren()).mapToObj(node::jjtGetChild);
  }
}
