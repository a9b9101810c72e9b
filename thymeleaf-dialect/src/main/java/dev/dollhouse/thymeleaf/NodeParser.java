package dev.dollhouse.thymeleaf;

import com.google.common.base.CharMatcher;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.thymeleaf.Node.Operations;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes apart the expressions that SpEL and OGNL have in common: paths, calls, operators and
 * conditions. It only finds their structure. What each part means is left to the template engine,
 * and an expression with any other syntax stays {@link Node.Whole}.
 */
final class NodeParser {
  private static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_]*+";
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\G\\s*+('(?:[^'\\\\]++|'')*+'|\"[^\"\\\\]*+\"|\\d++(?:\\.\\d++)?+[LlFfDd]?+(?![\\p{L}\\p{N}])"
              + "|T\\(\\s*+[\\w.$]++\\s*+\\)|@[\\w.$]++@|[@#]?+"
              + NAME
              + "|\\?[.:]|[=!<>]=|&&|\\|\\||\\+\\+|--|[-+*/%<>!?:.,()\\[\\]])\\s*+");
  private static final Pattern IDENTIFIER = Pattern.compile(NAME);
  private static final Pattern TEXT = Pattern.compile("'[^']*+'|\"[^\"]*+\"");
  private static final Pattern ROOT =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}_.#@$])(?:T\\(\\s*+[\\w.$]++\\s*+\\)|[@#]?+" + NAME + "(?!\\s*+\\())");

  private static final Set<String> LITERALS = Set.of("true", "false", "null");
  private static final Set<String> COMPARISONS =
      Set.of(
          "==", "!=", "<", ">", "<=", ">=", "eq", "ne", "neq", "lt", "gt", "le", "ge", "lte",
          "gte");
  private static final Set<String> RESERVED = Set.of("and", "or", "not", "new", "instanceof");
  private static final Set<String> RESERVED_IN_SPEL = Set.of("div", "mod");
  private static final Set<String> RESERVED_IN_OGNL =
      Set.of("in", "xor", "bor", "band", "shl", "shr", "ushr", "this");

  /** The objects through which an expression can name any variable. */
  private static final Set<String> CONTEXTS = Set.of("#ctx", "#root", "#vars", "#this", "#context");

  private static final int MAX_TOKENS = 400;

  private final boolean spel;
  private final boolean onSelection;
  private final List<String> tokens = new ArrayList<>();
  private int next;

  private static final class UnknownSyntax extends Exception {}

  private NodeParser(boolean spel, boolean onSelection) {
    this.spel = spel;
    this.onSelection = onSelection;
  }

  /**
   * Parses an expression.
   *
   * @param onSelection whether its names are properties of a selected object, rather than variables
   */
  static Node parse(String source, boolean spel, boolean onSelection) {
    try {
      return new NodeParser(spel, onSelection).all(source);
    } catch (UnknownSyntax e) {
      return whole(source, spel);
    }
  }

  static Node.Whole whole(String source, boolean spel) {
    Set<String> variables = new LinkedHashSet<>();
    List<Node> services = new ArrayList<>();
    Matcher root = ROOT.matcher(TEXT.matcher(source).replaceAll("''"));
    while (root.find()) {
      String name = root.group();
      if (name.startsWith("#")) {
        services.add(new Node.Helper(name.substring(1)));
      } else if (name.startsWith("@") && spel) {
        services.add(new Node.Bean(name, new Operations()));
      } else if (name.startsWith("T(") && spel) {
        services.add(new Node.Literal(name, new Operations()));
      } else if (IDENTIFIER.matcher(name).matches() && !isKeyword(name, spel)) {
        variables.add(name);
      }
    }
    return new Node.Whole(source, List.copyOf(variables), services, new Operations());
  }

  private static boolean isKeyword(String word, boolean spel) {
    String lower = word.toLowerCase(Locale.ROOT);
    return LITERALS.contains(lower)
        || COMPARISONS.contains(lower)
        || RESERVED.contains(lower)
        || (spel ? RESERVED_IN_SPEL : RESERVED_IN_OGNL).contains(lower);
  }

  private Node all(String source) throws UnknownSyntax {
    Matcher token = TOKEN.matcher(source);
    int end = 0;
    while (tokens.size() < MAX_TOKENS && token.find()) {
      tokens.add(token.group(1));
      end = token.end();
    }
    require(end == source.length());
    Node node = conditional();
    require(next == tokens.size());
    return node;
  }

  private Node conditional() throws UnknownSyntax {
    Node first = or();
    if (spel && accept("?:")) {
      return new Node.Default(first, conditional());
    } else if (!accept("?")) {
      return first;
    }
    Node then = conditional();
    require(accept(":"));
    return new Node.Conditional(first, then, conditional());
  }

  private Node or() throws UnknownSyntax {
    Node node = and();
    while (accept("||") || accept("or")) {
      node = new Node.Logical(false, node, and());
    }
    return node;
  }

  private Node and() throws UnknownSyntax {
    Node node = comparison();
    while (accept("&&") || accept("and")) {
      node = new Node.Logical(true, node, comparison());
    }
    return node;
  }

  private Node comparison() throws UnknownSyntax {
    Node left = sum();
    return COMPARISONS.contains(peek()) ? operator(left, take(), sum()) : left;
  }

  private Node sum() throws UnknownSyntax {
    Node node = product();
    while (peek().equals("+") || peek().equals("-")) {
      node = operator(node, take(), product());
    }
    return node;
  }

  private Node product() throws UnknownSyntax {
    Node node = unary();
    while (peek().equals("*") || peek().equals("/") || peek().equals("%")) {
      node = operator(node, take(), unary());
    }
    return node;
  }

  private static Node operator(Node left, String symbol, Node right) {
    return new Node.Operator(
        symbol, "{0} " + symbol + " {1}", List.of(left, right), new Operations());
  }

  private Node unary() throws UnknownSyntax {
    if (accept("!") || accept("not")) {
      return new Node.Not(unary());
    } else if (accept("-")) {
      return new Node.Operator("-", "-{0}", List.of(unary()), new Operations());
    }
    Node node = primary();
    while (true) {
      if (accept("[")) {
        // SpEL takes a bare name in brackets for the key of a map, but for a variable in a list.
        boolean bare =
            spel && IDENTIFIER.matcher(peek()).matches() && tokenAt(next + 1).equals("]");
        require(!bare);
        Node index = conditional();
        node =
            new Node.Access(
                null, false, false, formOf(index), List.of(node, index), new Operations());
        require(accept("]"));
      } else if (peek().equals(".") || (spel && peek().equals("?."))) {
        boolean nullSafe = take().equals("?.");
        boolean isStatic = node instanceof Node.Literal type && type.source().startsWith("T(");
        node =
            member(
                node, isStatic ? ((Node.Literal) node).source() + '.' : "{0}.", take(), nullSafe);
      } else {
        return node;
      }
    }
  }

  /**
   * Returns the form of an index. In OGNL, {@code map[name]} gives the map's size if the name is
   * "size", but a literal or a sum in the brackets is always a key. {@link EngineCall#KEY} keeps
   * that meaning.
   */
  private String formOf(Node index) {
    boolean isOnlyKey =
        index instanceof Node.Literal literal
            ? Accessors.isOfMap(CharMatcher.anyOf("'\"").trimFrom(literal.source()))
            : index instanceof Node.Operator operator && operator.symbol().equals("+");
    return isOnlyKey && !spel ? EngineCall.KEY : "{0}[{1}]";
  }

  private Node primary() throws UnknownSyntax {
    String token = take();
    char first = token.charAt(0);
    if (token.equals("(")) {
      Node inner = conditional();
      require(accept(")") && !peek().equals("("));
      return inner;
    } else if (first == '\''
        || first == '"'
        || Character.isDigit(first)
        || LITERALS.contains(token)
        || (spel && token.startsWith("T("))) {
      return new Node.Literal(token, new Operations());
    } else if (first == '@' && token.endsWith("@")) {
      require(!spel);
      return member(new Node.Literal(token + "class", new Operations()), token, take(), false);
    } else if (first == '@') {
      require(spel);
      return new Node.Bean(token, new Operations());
    } else if (first == '#') {
      require(!CONTEXTS.contains(token) && !peek().equals("("));
      return new Node.Helper(token.substring(1));
    }
    require(IDENTIFIER.matcher(token).matches() && !isKeyword(token, spel));
    if (onSelection) {
      return member(new Node.Selection(), "{0}.", token, false);
    }
    require(!peek().equals("("));
    return new Node.Variable(Input.variable(token));
  }

  private Node member(Node target, String start, String name, boolean nullSafe)
      throws UnknownSyntax {
    require(IDENTIFIER.matcher(name).matches());
    List<Node> operands = new ArrayList<>(List.of(target));
    var form = new StringBuilder(start).append(name);
    boolean isCall = accept("(");
    if (isCall) {
      form.append('(');
      while (!accept(")")) {
        require(operands.size() == 1 || accept(","));
        form.append(operands.size() == 1 ? "{" : ", {").append(operands.size()).append('}');
        operands.add(conditional());
      }
      form.append(')');
    }
    return new Node.Access(name, isCall, nullSafe, form.toString(), operands, new Operations());
  }

  private String tokenAt(int index) {
    return index < tokens.size() ? tokens.get(index) : "";
  }

  private String peek() {
    return tokenAt(next);
  }

  private String take() throws UnknownSyntax {
    require(next < tokens.size());
    return tokens.get(next++);
  }

  private boolean accept(String token) {
    boolean found = peek().equals(token);
    next += found ? 1 : 0;
    return found;
  }

  private static void require(boolean known) throws UnknownSyntax {
    if (!known) {
      throw new UnknownSyntax();
    }
  }
}
