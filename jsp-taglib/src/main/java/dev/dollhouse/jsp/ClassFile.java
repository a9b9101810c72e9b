package dev.dollhouse.jsp;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** The class file of a compiled page, which is all there is to a page without source. */
record ClassFile(HashCode digest, SourceMap map, ClassNode code) {
  private static final int VERSION_OFFSET = 6;
  private static final byte JAVA_17 = 61;

  /** Returns null if the class has no file. */
  static @Nullable ClassFile of(Class<?> type) {
    try (InputStream in =
        type.getResourceAsStream('/' + type.getName().replace('.', '/') + ".class")) {
      return in == null ? null : parse(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ClassFile parse(byte[] bytes) {
    // ASM refuses a version that it does not know, but Jasper's code is the same in all of them.
    byte[] readable = bytes.clone();
    readable[VERSION_OFFSET + 1] = JAVA_17;
    var code = new ClassNode();
    new ClassReader(readable).accept(code, ClassReader.SKIP_FRAMES);
    return new ClassFile(Hashing.sha256().hashBytes(bytes), new SourceMap(bytes), code);
  }
}
