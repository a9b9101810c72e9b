package dev.dollhouse.sql.internal;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.V17;

import com.google.common.primitives.Primitives;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.sql.PreparedStatement;
import java.sql.Wrapper;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Completes a {@link JdbcWrapper} with a generated subclass, which passes every other method of a
 * JDBC interface straight to the target. A JDK proxy would box the arguments of each call and make
 * it by reflection, for every column of every row.
 */
final class WrapperFactory<T extends Wrapper> {
  private final Class<T> type;
  private final Constructor<?> constructor;

  /**
   * Generates the subclass. Call it only once for each interface.
   *
   * @param base a class with exactly one constructor
   */
  WrapperFactory(Class<T> type, Class<? extends JdbcWrapper<?>> base) {
    this.type = type;
    try {
      constructor = MethodHandles.lookup().defineClass(subclass(type, base)).getConstructors()[0];
    } catch (IllegalAccessException e) {
      throw new LinkageError("The subclass is in this package.", e);
    }
  }

  /** Creates a wrapper from the arguments of the base class's constructor. */
  T create(@Nullable Object... arguments) {
    try {
      return type.cast(constructor.newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A wrapper's constructor only sets its fields.", e);
    }
  }

  private static byte[] subclass(Class<?> type, Class<?> base) {
    String parent = Type.getInternalName(base);
    var out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    String[] interfaces = {Type.getInternalName(type)};
    out.visit(
        V17, ACC_PUBLIC | ACC_FINAL, parent + '$' + type.getSimpleName(), null, parent, interfaces);
    addConstructor(out, parent, Type.getConstructorDescriptor(base.getDeclaredConstructors()[0]));
    Set<String> written = new HashSet<>();
    for (Method method : base.getMethods()) {
      if (!method.getDeclaringClass().isInterface()) {
        written.add(method.getName() + Type.getMethodDescriptor(method));
      }
    }
    for (Method method : type.getMethods()) {
      if (written.add(method.getName() + Type.getMethodDescriptor(method))) {
        addForwarding(out, method);
      }
    }
    return out.toByteArray();
  }

  private static void addConstructor(ClassWriter out, String parent, String descriptor) {
    MethodVisitor code = out.visitMethod(ACC_PUBLIC, "<init>", descriptor, null, null);
    code.visitVarInsn(ALOAD, 0);
    loadArguments(code, descriptor);
    code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", descriptor, false);
    end(code, descriptor);
  }

  private static void addForwarding(ClassWriter out, Method method) {
    String descriptor = Type.getMethodDescriptor(method);
    MethodVisitor code = out.visitMethod(ACC_PUBLIC, method.getName(), descriptor, null, null);
    code.visitVarInsn(ALOAD, 0);
    code.visitFieldInsn(
        GETFIELD,
        Type.getInternalName(JdbcWrapper.class),
        "target",
        Type.getDescriptor(Wrapper.class));
    loadArguments(code, descriptor);
    String owner = Type.getInternalName(method.getDeclaringClass());
    code.visitMethodInsn(INVOKEINTERFACE, owner, method.getName(), descriptor, true);
    // Each of these sets a parameter by its number.
    if (method.getDeclaringClass() == PreparedStatement.class
        && method.getName().startsWith("set")) {
      callParameterSet(code, method.getParameterTypes()[1]);
    }
    end(code, descriptor);
  }

  /** Passes the first two arguments to {@link WatchedPreparedStatement#parameterSet}. */
  private static void callParameterSet(MethodVisitor code, Class<?> valueType) {
    Type value = Type.getType(valueType);
    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ILOAD, 1);
    code.visitVarInsn(value.getOpcode(ILOAD), 2);
    if (valueType.isPrimitive()) {
      Type box = Type.getType(Primitives.wrap(valueType));
      code.visitMethodInsn(
          INVOKESTATIC,
          box.getInternalName(),
          "valueOf",
          Type.getMethodDescriptor(box, value),
          false);
    }
    String owner = Type.getInternalName(WatchedPreparedStatement.class);
    code.visitMethodInsn(INVOKEVIRTUAL, owner, "parameterSet", "(ILjava/lang/Object;)V", false);
  }

  private static void loadArguments(MethodVisitor code, String descriptor) {
    int slot = 1;
    for (Type argument : Type.getArgumentTypes(descriptor)) {
      code.visitVarInsn(argument.getOpcode(ILOAD), slot);
      slot += argument.getSize();
    }
  }

  private static void end(MethodVisitor code, String descriptor) {
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
    code.visitMaxs(0, 0);
  }
}
