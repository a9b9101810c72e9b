package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.store.Input;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A node in the syntax tree that {@link NodeParser} makes of a SpEL or OGNL expression. Each node
 * is either a read or, like a condition, decides which reads are made.
 */
sealed interface Node {
  /** A number, text, boolean or null, or a class, which the template engine evaluates once. */
  record Literal(String source, Operations operations) implements Node {}

  record Variable(Input input) implements Node {}

  /** The object that {@code th:object} selected. */
  record Selection() implements Node {}

  /** A Spring bean, as in {@code @cart}. */
  record Bean(String name, Operations operations) implements Node {}

  /** An expression object, as in {@code #numbers}. */
  record Helper(String name) implements Node {}

  /**
   * A property, a method or an index. The first operand is the object, or the class.
   *
   * @param name null for an index
   * @param form its source, with {@code {0}} and so on for the operands
   * @param nullSafe whether it is written with {@code ?.}
   */
  record Access(
      @Nullable String name,
      boolean isCall,
      boolean nullSafe,
      String form,
      List<Node> operands,
      Operations operations)
      implements Node {}

  /** Arithmetic, a comparison, or a minus sign. */
  record Operator(String symbol, String form, List<Node> operands, Operations operations)
      implements Node {}

  record Not(Node operand) implements Node {}

  record Logical(boolean isAnd, Node left, Node right) implements Node {}

  record Conditional(Node condition, Node then, Node otherwise) implements Node {}

  /** SpEL's {@code a ?: b}. */
  record Default(Node value, Node otherwise) implements Node {}

  /**
   * An expression that is not taken apart, and is evaluated as one read.
   *
   * @param variables the names in it that may be variables
   * @param services the beans, classes and expression objects that it names
   */
  record Whole(String source, List<String> variables, List<Node> services, Operations operations)
      implements Node {}

  /**
   * One node's cache of the operation that it resolved to, by the classes of its operands.
   * Thread-safe.
   */
  final class Operations {
    private static final int MAX_CLASSES = 64;

    private final Map<Object, Object> known = new ConcurrentHashMap<>(2);

    @Nullable Object get(Object classes) {
      return known.get(classes);
    }

    void put(Object classes, Object operation) {
      if (known.size() < MAX_CLASSES) {
        known.put(classes, operation);
      }
    }
  }
}
