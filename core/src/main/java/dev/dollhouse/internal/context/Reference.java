package dev.dollhouse.internal.context;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/**
 * A field or method that a class file uses.
 *
 * @param owner its class, as in {@code com/acme/User}
 */
record Reference(String owner, String name, String descriptor) {
  private static final int FIELD = 9;
  private static final int INTERFACE_METHOD = 11;

  /**
   * Lists the fields and methods that a class uses, if their owner passes a test. It reads only the
   * constant pool, which is far quicker than reading the code.
   */
  static List<Reference> allIn(ClassReader file, Predicate<String> owners) {
    List<Reference> all = new ArrayList<>();
    char[] buffer = new char[file.getMaxStringLength()];
    for (int i = 1; i < file.getItemCount(); i++) {
      int item = file.getItem(i);
      if (item > 0
          && file.readByte(item - 1) >= FIELD
          && file.readByte(item - 1) <= INTERFACE_METHOD
          && owners.test(file.readClass(item, buffer))) {
        int nameAndType = file.getItem(file.readUnsignedShort(item + 2));
        all.add(
            new Reference(
                file.readClass(item, buffer),
                file.readUTF8(nameAndType, buffer),
                file.readUTF8(nameAndType + 2, buffer)));
      }
    }
    return all;
  }

  boolean isThreadLocal() {
    return !descriptor.startsWith("(")
        && (descriptor.contains("ThreadLocal") || descriptor.contains("ScopedValue"));
  }

  /**
   * Tells whether it is a method that may ask about the caller, as {@code user()} or {@code
   * hasRole(…)} does.
   */
  boolean isQuestion() {
    return !descriptor.endsWith(")V")
        && (descriptor.startsWith("()")
            || (descriptor.startsWith("(")
                && Stream.of("get", "has", "is", "can", "find").anyMatch(name::startsWith)));
  }
}
