package dev.dollhouse.jsp;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.dollhouse.internal.key.ClassFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** The class file of a compiled page. For a precompiled page it is the only thing to inspect. */
record ClassFile(HashCode digest, SourceMap map, ClassNode code) {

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

    var code = new ClassNode();
    ClassFiles.reader(bytes).accept(code, ClassReader.SKIP_FRAMES);
    return new ClassFile(Hashing.sha256().hashBytes(bytes), new SourceMap(bytes), code);
  }
}
