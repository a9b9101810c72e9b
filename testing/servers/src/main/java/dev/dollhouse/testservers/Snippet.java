package dev.dollhouse.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles and runs the Java of an {@link Example}, in a package of its own: it can reach only what
 * is public, as a user's code can.
 */
public final class Snippet {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, UTF_8);
  private static final Path CLASSES = Path.of("target/snippets");
  private static final AtomicInteger NUMBERS = new AtomicInteger();
  private static final String FRAME =
      """
      package %s;
      import dev.dollhouse.*;
      import dev.dollhouse.servlet.*;
      import java.time.*;
      import java.util.*;
      import java.util.function.*;
      %s
      public class Code implements Supplier<Object> {
      %s%s
      public Object get() {
      %s
      return %s;
      }}
      """;

  private final String code;
  private final StringBuilder imports = new StringBuilder();
  private final StringBuilder fields = new StringBuilder();
  private final Map<String, Object> values = new LinkedHashMap<>();

  Snippet(String code) {
    this.code = code;
  }

  public Snippet importing(Class<?>... types) {
    for (Class<?> type : types) {
      imports.append("import ").append(type.getCanonicalName()).append(";\n");
    }
    return this;
  }

  /** Supplies a variable that the example takes for granted. */
  public Snippet given(String name, Object value) {
    return given(name, value.getClass(), value);
  }

  public Snippet given(String name, Class<?> type, Object value) {
    fields.append("public %s %s;\n".formatted(type.getCanonicalName(), name));
    values.put(name, value);
    return this;
  }

  /** Runs the example as statements. */
  public void run() {
    run("null");
  }

  /** Runs the example as statements, and then returns the value of an expression. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public <T> T run(String result) {
    return evaluate("", code, result);
  }

  /** Compiles the example now, to run it for each value of one more variable. */
  public <T> Consumer<T> taking(String name, Class<T> type) {
    return evaluate(
        "", "", "(Consumer<%s>) %s -> {\n%s\n}".formatted(type.getCanonicalName(), name, code));
  }

  /** Compiles the example as members of a class, and returns the value of an expression there. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  public <T> T declare(String result) {
    // A class that stands alone needs no outer instance.
    return evaluate(code.replaceFirst("^public class", "public static class"), "", result);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private <T> T evaluate(String members, String statements, String result) {
    String name = "snippet" + NUMBERS.incrementAndGet();
    try {
      compile(FRAME.formatted(name, imports, fields, members, statements, result));
      var loader =
          new URLClassLoader(new URL[] {CLASSES.toUri().toURL()}, Snippet.class.getClassLoader());
      Class<?> type = loader.loadClass(name + ".Code");
      Object instance = type.getConstructor().newInstance();
      for (var value : values.entrySet()) {
        type.getField(value.getKey()).set(instance, value.getValue());
      }
      return ((Supplier<T>) instance).get();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static synchronized void compile(String source) throws IOException {
    var file =
        new SimpleJavaFileObject(URI.create("string:///Code.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source;
          }
        };
    var errors = new StringWriter();
    var options = List.of("-proc:none", "-d", Files.createDirectories(CLASSES).toString());
    assertTrue(
        JAVAC.getTask(errors, FILES, null, options, null, List.of(file)).call(),
        () -> errors + source);
  }
}
