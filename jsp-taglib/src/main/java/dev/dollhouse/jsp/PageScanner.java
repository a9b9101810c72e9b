package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNullElse;

import java.beans.Introspector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Finds a page's tags, and the use of each expression, by reading the bytecode that Jasper
 * generated. Neither is available at run time, and a precompiled page has no source.
 *
 * <p>The scan relies on the order of Jasper's calls for each tag: {@code setPageContext} or {@code
 * setJspContext}, a setter for each attribute, the body, and then {@code doEndTag} or {@code
 * doTag}. An expression belongs to the call that its value is passed to, such as a setter or {@code
 * out.write}.
 */
final class PageScanner {
  private static final String HANDLER_VARIABLE = "_jspx_th_";
  private static final String TAG_METHOD = "_jspx_meth_";
  private static final Pattern ESCAPE = Pattern.compile("_(\\p{XDigit}{4})");

  /** The classes that Jasper's own generated code calls. */
  private static final Pattern RUNTIME =
      Pattern.compile(
          "(jakarta|org/apache/(jasper|tomcat)|java/io)/.*|java/lang/(String|StringBuilder|Boolean|Integer|Throwable|IllegalStateException|invoke/.*)");

  /** The page's own body. */
  final CompiledTag root = CompiledTag.body(null);

  /** The bodies that it passes to simple tags, by Jasper's number. */
  final Map<Integer, CompiledTag> fragments = new HashMap<>();

  /** The tags by their JSP id. Only a {@code JspIdConsumer} has an id. */
  final Map<String, CompiledTag> byId = new HashMap<>();

  /** The tags by the lines of Java that start and end them. */
  final Map<Integer, CompiledTag> byLine = new HashMap<>();

  /** The variables that a tag file gives its caller. */
  final Set<String> exported = new TreeSet<>();

  /** Whether the page makes calls that Jasper would not generate, which suggests a scriptlet. */
  boolean callsOtherCode;

  final LocalVariables locals = new LocalVariables();

  private final String page;
  private int position;
  private final Map<String, MethodNode> methods = new HashMap<>();
  private final List<Occurrence> occurrences = new ArrayList<>();

  /** An expression at a line of Java. Its use is worked out once its whole tag is known. */
  private record Occurrence(String text, int line, Supplier<ValueUse> use) {}

  /**
   * Scans a page.
   *
   * @param classes the page's class, followed by its nested classes
   */
  PageScanner(List<ClassNode> classes) {
    page = classes.isEmpty() ? "" : classes.get(0).name;
    for (ClassNode type : classes) {
      type.methods.forEach(method -> methods.put(type.name + '.' + method.name, method));
    }
    scan(page + "._jspService", root);
    scan(page + ".doTag", root);
    locals.addTag(root);
    MethodNode setUp = methods.get(page + ".setJspContext");
    if (setUp != null) {
      for (AbstractInsnNode instruction : setUp.instructions) {
        if (instruction instanceof LdcInsnNode constant && constant.cst instanceof String name) {
          exported.add(name);
        }
      }
    }
  }

  /** Returns the use of each expression, by its text and then by its line of Java. */
  Map<String, Map<Integer, ValueUse>> uses() {
    Map<String, Map<Integer, ValueUse>> uses = new HashMap<>();
    for (Occurrence each : occurrences) {
      uses.computeIfAbsent(each.text(), unused -> new HashMap<>())
          .merge(
              each.line(),
              each.use().get(),
              (one, other) -> one.equals(other) ? one : ValueUse.Simple.ANY);
    }
    return uses;
  }

  private void scan(String name, CompiledTag parent) {
    MethodNode method = methods.remove(name);
    if (method != null) {
      new MethodScan(method, parent).run();
    }
  }

  /** One pass over a method. */
  private final class MethodScan {
    private final MethodNode method;
    private final Deque<CompiledTag> open = new ArrayDeque<>();
    private final Set<CompiledTag> started = new HashSet<>();
    private int line;
    private String lastText = "";

    /** The name that was last given to {@code findAttribute}. */
    private String lastFound = "";

    /** The expression whose value is on its way to the next call. */
    private @Nullable String expression;

    /** The class of the fragment that is being made, until its number has been seen. */
    private @Nullable String fragment;

    MethodScan(MethodNode method, CompiledTag parent) {
      this.method = method;
      open.push(parent);
      started.add(parent);
    }

    void run() {
      for (AbstractInsnNode instruction : method.instructions) {
        Integer number = numberIn(instruction);
        if (instruction instanceof LineNumberNode next) {
          line = next.line;
        } else if (instruction instanceof LdcInsnNode constant
            && constant.cst instanceof String text) {
          lastText = text;
        } else if (instruction instanceof TypeInsnNode made
            && made.getOpcode() == Opcodes.NEW
            && made.desc.startsWith(page + '$')) {
          fragment = made.desc;
        } else if (fragment != null && number != null) {
          CompiledTag body = CompiledTag.body(open.getFirst());
          fragments.put(number, body);
          scan(fragment + ".invoke" + number, body);
          locals.addTag(body);
          fragment = null;
        } else if (instruction instanceof MethodInsnNode call) {
          visit(call);
        }
      }
    }

    private void visit(MethodInsnNode call) {
      if (call.name.equals("proprietaryEvaluate") || call.name.equals("createValueExpression")) {
        endExpression(() -> ValueUse.Simple.ANY);
        expression = lastText;
        open.getFirst().runsCode |= started.contains(open.getFirst());
        locals.addText(lastText, open.getFirst(), position++);
      } else if (expression == null || !passesValueOn(call)) {
        visitStatement(call, open.getFirst());
        endExpression(() -> ValueUse.Simple.ANY);
      }
    }

    private void visitStatement(MethodInsnNode call, CompiledTag tag) {
      String owner = Type.getObjectType(call.owner).getClassName();
      if (call.name.equals("setPageContext") || call.name.equals("setJspContext")) {
        open.push(new CompiledTag(owner, nameOfTag(call.owner), tag));
      } else if (open.size() > 1 && owner.equals(tag.type)) {
        visitHandler(call, tag);
      } else if (call.owner.equals(page) || call.owner.startsWith(page + '$')) {
        if (call.name.startsWith(TAG_METHOD) || call.name.startsWith("access$")) {
          scan(call.owner + '.' + call.name, tag);
        }
      } else if (call.owner.equals("jakarta/servlet/jsp/JspWriter")) {
        callsOtherCode |= call.name.startsWith("print");
        endExpression(() -> ValueUse.Simple.PRINTED);
      } else if (call.owner.matches("jakarta/servlet/jsp/(Page|Jsp)Context")) {
        tag.findsAttributes |= call.name.matches("(get|find)Attribute.*");
        lastFound = call.name.equals("findAttribute") ? lastText : lastFound;
        tag.isInterrupted |= call.name.equals("pushBody") && !started.contains(tag);
      } else if (call.owner.endsWith("/JspRuntimeLibrary")
          && call.name.matches("introspect.*|handleSetProperty.*")) {
        tag.changedBeans.add(lastFound);
      } else {
        tag.runsCode |=
            call.owner.endsWith("/JspRuntimeLibrary")
                && !call.name.matches("releaseTag|startBufferedBody");
        tag.invokesFragments |= call.owner.endsWith("/JspFragment") && call.name.equals("invoke");
        callsOtherCode |=
            !RUNTIME.matcher(call.owner).matches()
                && !call.name.matches("<init>|doCatch|doFinally|release");
      }
    }

    private void visitHandler(MethodInsnNode call, CompiledTag tag) {
      switch (call.name) {
        case "doStartTag" -> {
          started.add(tag);
          byLine.put(line, tag);
        }
        case "doEndTag", "doTag" -> {
          byLine.put(line, open.pop());
          tag.end = position++;
          locals.addTag(tag);
        }
        case "setJspId" -> byId.put(lastText, tag);
        case "setParent", "setJspBody", "setBodyContent", "setDynamicAttribute" -> {}
        default -> {
          if (call.name.startsWith("set") && call.name.length() > 3) {
            visitSetter(call, tag, Introspector.decapitalize(call.name.substring(3)));
          }
        }
      }
    }

    private void visitSetter(MethodInsnNode call, CompiledTag tag, String attribute) {
      tag.attributes.add(attribute);
      if (expression != null) {
        tag.expressions.put(attribute, expression);
        endExpression(() -> tag.useOf(attribute));
      } else if (call.getPrevious() instanceof LdcInsnNode constant
          && constant.cst instanceof String text) {
        tag.literals.put(attribute, text);
        // These two hold SpEL, which reads the page scope.
        if (attribute.equals("access") || attribute.equals("expression")) {
          locals.addText(text, tag, position++);
        }
      }
    }

    private void endExpression(Supplier<ValueUse> use) {
      if (expression != null) {
        occurrences.add(new Occurrence(expression, line, use));
        expression = null;
      }
    }

    /** Works the name out from the handler's variable or method, as in {@code c_005fout_005f0}. */
    private String nameOfTag(String handler) {
      List<LocalVariableNode> variables = requireNonNullElse(method.localVariables, List.of());
      String generated =
          variables.stream()
              .filter(
                  each ->
                      each.name.startsWith(HANDLER_VARIABLE)
                          && each.desc.equals('L' + handler + ';'))
              .map(each -> each.name.substring(HANDLER_VARIABLE.length()))
              .findFirst()
              .orElse(
                  method.name.startsWith(TAG_METHOD) && open.size() == 1
                      ? method.name.substring(TAG_METHOD.length())
                      : null);
      if (generated == null) {
        return handler.substring(handler.lastIndexOf('/') + 1);
      }
      return ESCAPE
          .matcher(generated)
          .replaceAll(
              escape ->
                  Matcher.quoteReplacement(
                      Character.toString(Integer.parseInt(escape.group(1), 16))))
          .replaceFirst("_\\d+$", "")
          .replaceFirst("_", ":");
    }
  }

  /** Tells whether a call only evaluates, wraps or unboxes the value of an expression. */
  private static boolean passesValueOn(MethodInsnNode call) {
    return call.owner.equals("org/apache/jasper/el/JspValueExpression")
        || call.name.equals("getELContext")
        || call.name.equals("getJspContext")
        || (call.owner.startsWith("java/lang/") && call.name.endsWith("Value"));
  }

  private static @Nullable Integer numberIn(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (opcode >= Opcodes.ICONST_0 && opcode <= Opcodes.ICONST_5) {
      return opcode - Opcodes.ICONST_0;
    }
    return instruction instanceof IntInsnNode pushed ? pushed.operand : null;
  }
}
