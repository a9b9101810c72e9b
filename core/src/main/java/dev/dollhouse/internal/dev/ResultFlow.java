package dev.dollhouse.internal.dev;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.internal.dev.ValueUses.Operand;
import dev.dollhouse.internal.dev.ValueUses.Use;
import dev.dollhouse.internal.key.ClassFiles;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Follows the result of a call through a controller's method, to see if only the model gets it. */
final class ResultFlow {
  private static final String MODEL_ATTRIBUTE =
      "Lorg/springframework/web/bind/annotation/ModelAttribute;";

  /** The methods that take a model attribute just after its name. */
  private static final Pattern INTO_MODEL =
      Pattern.compile(
          "org/springframework/(ui/\\w+\\.(addAttribute|put|set)|web/servlet/ModelAndView\\.(addObject|<init>))"
              + "|jakarta/servlet/.*Request\\.setAttribute|org/thymeleaf/.*\\.setVariable"
              + "|java/util/\\w*Map\\.(put|of)");

  /** The chained calls that move into the lambda too, as in {@code findById(id).orElseThrow()}. */
  private static final Pattern CHAINED =
      Pattern.compile("java/util/(Optional\\.|stream/|\\w+\\.stream$).*|java/lang/\\w+\\.valueOf");

  private final MethodNode method;
  private final ValueUses uses;
  private final String place;
  private final boolean isKotlin;

  private ResultFlow(MethodNode method, ValueUses uses, StackFrame frame) {
    this.method = method;
    this.uses = uses;
    this.place = frame.getFileName() + ':' + frame.getLineNumber();
    this.isKotlin = String.valueOf(frame.getFileName()).endsWith(".kt");
  }

  /**
   * Returns the call that a stack frame is making, or null if wrapping it in {@code cache.lazy}
   * could change what the controller does.
   */
  static @Nullable ModelCall of(StackFrame frame, String callee) {
    Class<?> type = frame.getDeclaringClass();
    ClassNode file = ClassFiles.withLines(type.getClassLoader(), type.getName().replace('.', '/'));
    if (file == null || isTransactional(file.visibleAnnotations)) {
      return null;
    }
    for (MethodNode method : file.methods) {
      if (method.name.equals(frame.getMethodName()) && method.desc.equals(frame.getDescriptor())) {
        AbstractInsnNode call = onlyCall(method, frame.getLineNumber(), callee);
        if (call == null || isInTry(method, call) || isTransactional(method.visibleAnnotations)) {
          return null;
        }
        try {
          return new ResultFlow(method, ValueUses.in(file.name, method), frame).follow(call);
        } catch (AnalyzerException notUnderstood) {
          return null;
        }
      }
    }
    return null;
  }

  private static @Nullable AbstractInsnNode onlyCall(MethodNode method, int line, String callee) {
    List<AbstractInsnNode> calls = new ArrayList<>();
    int current = -1;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode number) {
        current = number.line;
      } else if (current == line
          && instruction instanceof MethodInsnNode call
          && call.name.equals(callee)) {
        calls.add(call);
      }
    }
    return calls.size() == 1 ? calls.get(0) : null;
  }

  /**
   * A lazy call runs in the view, after the controller's {@code catch} blocks and resources are
   * gone.
   */
  private static boolean isInTry(MethodNode method, AbstractInsnNode call) {
    InsnList code = method.instructions;
    int at = code.indexOf(call);
    return method.tryCatchBlocks.stream()
        .anyMatch(block -> code.indexOf(block.start) <= at && at < code.indexOf(block.end));
  }

  private static boolean isTransactional(@Nullable List<AnnotationNode> annotations) {
    return annotations != null
        && annotations.stream().anyMatch(each -> each.desc.endsWith("/Transactional;"));
  }

  private @Nullable ModelCall follow(AbstractInsnNode producer) {
    List<Use> all = uses.of(producer);
    if (all.size() != 1) {
      return null;
    }
    Use use = all.get(0);
    String source = uses.textOf(producer);
    String lazy = isKotlin ? "cache.lazy { " + source + " }" : "cache.lazy(() -> " + source + ')';
    if (use.instruction().getOpcode() == Opcodes.ARETURN) {
      String attribute = returnedAttribute();
      return attribute == null ? null : new ModelCall(place, attribute, source, "return " + lazy);
    } else if (!(use.instruction() instanceof MethodInsnNode)) {
      return null;
    }
    var call = (MethodInsnNode) use.instruction();
    String name = call.owner + '.' + call.name;
    if (use.position() == 0) {
      return CHAINED.matcher(name).matches() ? follow(call) : null;
    }
    Operand before = use.operands().get(use.position() - 1);
    if (!INTO_MODEL.matcher(name).matches() || !(before.constant() instanceof String attribute)) {
      return null;
    }
    String pair = before.text + ", " + lazy;
    boolean hasReceiver = call.getOpcode() != Opcodes.INVOKESTATIC && !call.name.equals("<init>");
    return new ModelCall(
        place,
        attribute,
        source,
        hasReceiver ? use.operands().get(0).text + '.' + call.name + '(' + pair + ')' : pair);
  }

  /** Returns the name in the method's {@code @ModelAttribute}, or null if it gives none. */
  private @Nullable String returnedAttribute() {
    for (AnnotationNode each :
        requireNonNullElse(method.visibleAnnotations, List.<AnnotationNode>of())) {
      if (each.desc.equals(MODEL_ATTRIBUTE)
          && each.values != null
          && each.values.get(1) instanceof String name) {
        return name;
      }
    }
    return null;
  }
}
