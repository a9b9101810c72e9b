package dev.dollhouse.internal.dev;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Finds the bytecode instructions that use each value in a method, following values through local
 * variables and casts. It also rebuilds the source text of each call.
 */
final class ValueUses extends SourceInterpreter {
  private static final String UNKNOWN = "…";

  private final MethodNode method;
  private final Map<AbstractInsnNode, Map<AbstractInsnNode, Use>> uses = new HashMap<>();
  private final Map<AbstractInsnNode, String> texts = new HashMap<>();

  /** An instruction that takes a value as the operand at a position. */
  record Use(AbstractInsnNode instruction, List<Operand> operands, int position) {}

  /** A value with the text that the author wrote for it, as far as that can be told. */
  static final class Operand extends SourceValue {
    final String text;

    Operand(SourceValue value, String text) {
      super(value.size, value.insns);
      this.text = text;
    }

    @Nullable Object constant() {
      return insns.size() == 1 && insns.iterator().next() instanceof LdcInsnNode load
          ? load.cst
          : null;
    }
  }

  private ValueUses(MethodNode method) {
    super(Opcodes.ASM9);
    this.method = method;
  }

  static ValueUses in(String owner, MethodNode method) throws AnalyzerException {
    var uses = new ValueUses(method);
    new Analyzer<>(uses).analyze(owner, method);
    return uses;
  }

  List<Use> of(AbstractInsnNode producer) {
    return List.copyOf(uses.getOrDefault(producer, Map.of()).values());
  }

  String textOf(AbstractInsnNode call) {
    return texts.getOrDefault(call, UNKNOWN);
  }

  private static Operand operand(SourceValue value) {
    return value instanceof Operand own ? own : new Operand(value, UNKNOWN);
  }

  @CanIgnoreReturnValue
  private List<Operand> use(AbstractInsnNode instruction, List<? extends SourceValue> values) {
    List<Operand> operands = values.stream().map(ValueUses::operand).toList();
    for (int i = 0; i < operands.size(); i++) {
      for (AbstractInsnNode producer : operands.get(i).insns) {
        uses.computeIfAbsent(producer, unused -> new HashMap<>())
            .put(instruction, new Use(instruction, operands, i));
      }
    }
    return operands;
  }

  @Override
  public SourceValue newOperation(AbstractInsnNode instruction) {
    return new Operand(super.newOperation(instruction), literalOf(instruction));
  }

  private static String literalOf(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof LdcInsnNode load) {
      return load.cst instanceof String text
          ? '"' + text + '"'
          : load.cst instanceof Number ? load.cst.toString() : UNKNOWN;
    } else if (instruction instanceof IntInsnNode number) {
      return Integer.toString(number.operand);
    } else if (instruction instanceof FieldInsnNode field) {
      return field.name;
    }
    return opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5
        ? Integer.toString(opcode - Opcodes.ICONST_0)
        : UNKNOWN;
  }

  @Override
  public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
    if (instruction instanceof VarInsnNode load && load.getOpcode() <= Opcodes.ALOAD) {
      int at = method.instructions.indexOf(load);
      for (LocalVariableNode local :
          requireNonNullElse(method.localVariables, List.<LocalVariableNode>of())) {
        if (local.index == load.var
            && method.instructions.indexOf(local.start) <= at
            && at < method.instructions.indexOf(local.end)) {
          return new Operand(value, local.name);
        }
      }
    }
    return value;
  }

  @Override
  public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
    if (instruction.getOpcode() == Opcodes.CHECKCAST) {
      return value;
    }
    String owner = use(instruction, List.of(value)).get(0).text;
    return new Operand(
        super.unaryOperation(instruction, value),
        instruction instanceof FieldInsnNode field ? member(owner, field.name) : UNKNOWN);
  }

  private static String member(String owner, String name) {
    return owner.equals("this") ? name : owner + '.' + name;
  }

  @Override
  public SourceValue binaryOperation(
      AbstractInsnNode instruction, SourceValue one, SourceValue two) {
    use(instruction, List.of(one, two));
    return super.binaryOperation(instruction, one, two);
  }

  @Override
  public SourceValue ternaryOperation(
      AbstractInsnNode instruction, SourceValue one, SourceValue two, SourceValue three) {
    use(instruction, List.of(one, two, three));
    return super.ternaryOperation(instruction, one, two, three);
  }

  @Override
  public SourceValue naryOperation(
      AbstractInsnNode instruction, List<? extends SourceValue> values) {
    SourceValue result = super.naryOperation(instruction, values);
    if (!(instruction instanceof MethodInsnNode call)) {
      use(instruction, values);
      return result;
    } else if (call.owner.equals("kotlin/jvm/internal/Intrinsics")
        && call.name.startsWith("check")) {
      // Kotlin checks for null what Java code gives it.
      return result;
    }
    String text = textOf(call, use(call, values).stream().map(operand -> operand.text).toList());
    texts.put(call, text);
    return new Operand(result, text);
  }

  private static String textOf(MethodInsnNode call, List<String> operands) {
    if (call.owner.startsWith("java/lang/")
        && call.name.matches("valueOf|\\w+Value")
        && !call.owner.endsWith("String")) {
      // The compiler boxes or unboxes.
      return operands.get(0);
    }
    boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
    String owner =
        isStatic ? call.owner.substring(call.owner.lastIndexOf('/') + 1) : operands.get(0);
    return member(owner, call.name)
        + '('
        + String.join(", ", operands.subList(isStatic ? 0 : 1, operands.size()))
        + ')';
  }
}
