package dev.dollhouse.internal.key;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Reads class files, to learn what code does without running it. */
public final class ClassFiles {
  private static final int MAJOR_VERSION = 7;

  private ClassFiles() {}

  /**
   * Returns a reader for a class file of any Java version. It overwrites the version, since ASM
   * refuses one that it does not know.
   */
  public static ClassReader reader(byte[] file) {
    byte[] readable = file.clone();
    readable[MAJOR_VERSION] = Opcodes.V17;
    return new ClassReader(readable);
  }

  /**
   * Tells whether a class's file holds an ASCII text anywhere. Returns true if the file cannot be
   * read.
   */
  public static boolean mentions(Class<?> type, String text) {
    try (InputStream in =
        type.getResourceAsStream('/' + type.getName().replace('.', '/') + ".class")) {
      return in == null
          || new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).contains(text);
    } catch (IOException e) {
      return true;
    }
  }

  /**
   * Returns the code of a class such as {@code com/acme/User}, or null if it has no file that can
   * be read.
   */
  public static @Nullable ClassNode code(@Nullable ClassLoader loader, String internalName) {
    return read(loader, internalName, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  /** Like {@link #code}, with line numbers and the names of variables. */
  public static @Nullable ClassNode withLines(@Nullable ClassLoader loader, String internalName) {
    return read(loader, internalName, ClassReader.SKIP_FRAMES);
  }

  /** Tells whether a class has a file at all, whether or not that can be read. */
  public static boolean exists(ClassLoader loader, String internalName) {
    return loader.getResource(internalName + ".class") != null;
  }

  private static @Nullable ClassNode read(
      @Nullable ClassLoader loader, String internalName, int options) {
    try (InputStream in =
        loader == null ? null : loader.getResourceAsStream(internalName + ".class")) {
      if (in == null) {
        return null;
      }
      var code = new ClassNode();
      reader(in.readAllBytes()).accept(code, options);
      return code;
    } catch (IOException | RuntimeException e) {
      // Some class loaders decrypt their files. ASM fails on those in many ways.
      return null;
    }
  }
}
