package dev.dollhouse.internal.read;

import dev.dollhouse.internal.key.ClassFiles;
import dev.dollhouse.internal.key.Shapes;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the getters that only return a field, by reading class files. Calling one of those can do
 * no harm, and what it gives depends on nothing else.
 */
final class PlainGetters {
  /**
   * Hibernate's bytecode enhancement replaces each read of a field with a call of this prefix and
   * the field's name.
   */
  private static final String ENHANCED_READ = "$$_hibernate_read_";

  private static final Pattern CONVERSION =
      Pattern.compile(
          "java/lang/(Long|Integer|Short|Double|Float|Boolean)\\.(valueOf|\\w+Value)"
              + "|java/util/(Optional\\.ofNullable|Collections\\.unmodifiable\\w+)");

  /** For each class, the field by the getter's name and descriptor. */
  private final Map<Class<?>, Map<String, String>> fields = new ConcurrentHashMap<>();

  /** Returns the field that a method returns for objects of a class, or null if it does more. */
  @Nullable String fieldOf(Class<?> type, Method method) {
    if (method.getParameterCount() > 0 || Modifier.isStatic(method.getModifiers())) {
      return null;
    }
    try {
      // Hibernate's proxy passes each call on to the entity.
      Class<?> real = type.getName().contains("$HibernateProxy") ? type.getSuperclass() : type;
      Method run = real.getMethod(method.getName());
      return Shapes.isJdk(run.getDeclaringClass())
          ? null
          : fields
              .computeIfAbsent(run.getDeclaringClass(), PlainGetters::read)
              .get(run.getName() + Type.getMethodDescriptor(run));
    } catch (NoSuchMethodException e) {
      return null;
    }
  }

  private static @Nullable String fieldReadBy(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call && call.name.startsWith(ENHANCED_READ)) {
      return call.name.substring(ENHANCED_READ.length());
    }
    return instruction instanceof FieldInsnNode field && field.getOpcode() == Opcodes.GETFIELD
        ? field.name
        : null;
  }

  /** Tells whether an instruction boxes, unboxes, casts or wraps a value. */
  private static boolean onlyConverts(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        ? CONVERSION.matcher(call.owner + '.' + call.name).matches()
        : instruction.getOpcode() == Opcodes.CHECKCAST || instruction.getOpcode() == Opcodes.I2L;
  }

  private static Map<String, String> read(Class<?> type) {
    ClassNode file = ClassFiles.code(type.getClassLoader(), Type.getInternalName(type));
    Map<String, String> found = new HashMap<>();
    for (MethodNode method : file == null ? List.<MethodNode>of() : file.methods) {
      AbstractInsnNode[] code = method.instructions.toArray();
      String field =
          code.length >= 3 && code[0].getOpcode() == Opcodes.ALOAD ? fieldReadBy(code[1]) : null;
      if (field != null
          && Arrays.stream(code, 2, code.length - 1).allMatch(PlainGetters::onlyConverts)
          && code[code.length - 1].getOpcode() != Opcodes.ATHROW) {
        found.put(method.name + method.desc, field);
      }
    }
    return found;
  }
}
