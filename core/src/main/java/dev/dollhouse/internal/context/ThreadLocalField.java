package dev.dollhouse.internal.context;

import com.google.common.reflect.TypeToken;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A thread-local that the application reads, and the field that holds it. */
final class ThreadLocalField {
  /** Tools and connections that a thread keeps for reuse, and that say nothing about a visitor. */
  private static final Set<String> TOOLS =
      Set.of(
          "[B",
          "[C",
          "java.io.OutputStream",
          "java.io.Writer",
          "java.lang.AbstractStringBuilder",
          "java.nio.Buffer",
          "java.nio.charset.CharsetDecoder",
          "java.nio.charset.CharsetEncoder",
          "java.security.MessageDigestSpi",
          "java.security.SignatureSpi",
          "java.sql.Connection",
          "java.text.BreakIterator",
          "java.text.Collator",
          "java.text.Format",
          "java.util.Calendar",
          "java.util.random.RandomGenerator",
          "java.util.regex.Matcher",
          "java.util.zip.Checksum",
          "java.util.zip.Deflater",
          "java.util.zip.Inflater",
          "javax.crypto.Cipher",
          "javax.crypto.Mac",
          "javax.xml.parsers.DocumentBuilder",
          "javax.xml.parsers.SAXParser",
          "javax.xml.transform.Transformer",
          "javax.xml.xpath.XPath",
          "jakarta.persistence.EntityManager",
          "jakarta.servlet.ServletResponse",
          "jakarta.xml.bind.Marshaller",
          "jakarta.xml.bind.Unmarshaller",
          "com.esotericsoftware.kryo.Kryo",
          "com.fasterxml.jackson.databind.ObjectMapper",
          "org.apache.ibatis.session.SqlSession",
          "org.hibernate.SharedSessionContract",
          "org.yaml.snakeyaml.Yaml",
          "tools.jackson.databind.ObjectMapper");

  private static final Pattern OF_VISITOR =
      Pattern.compile(
          "(?i)user|tenant|principal|login|session|auth|account|subject|security|current|context");

  /** What a thread-local's value is, as far as its class tells. */
  enum Content {
    DATA,
    TOOL,
    REQUEST
  }

  /** The field in full, as in {@code com.acme.Context.USER}, and the bean that it belongs to. */
  final String name;

  /** Whether the field or its class is named for a tenant. */
  final boolean holdsTenant;

  /**
   * Whether the field is a library's, with a name that does not suggest a visitor. If its value has
   * no key, it is then taken for a tool, such as a parser that each thread reuses.
   */
  final boolean mayHoldTool;

  private final String className;
  private final String fieldName;
  private final Callable<@Nullable Object> holder;
  private volatile boolean unreadable;

  /**
   * Describes a field.
   *
   * @param owner the name of the bean or constant that has the field, or empty if the field is
   *     static
   * @param holder gives the thread-local or scoped value, or null while there is none
   */
  ThreadLocalField(
      String className,
      String fieldName,
      String owner,
      boolean ofLibrary,
      Callable<@Nullable Object> holder) {
    this.className = className.replace('$', '.');
    this.fieldName = fieldName;
    this.holder = holder;
    this.name = fullName() + (owner.isEmpty() ? "" : " of " + owner);
    String shortName =
        this.className.substring(this.className.lastIndexOf('.') + 1) + '.' + fieldName;
    this.holdsTenant = shortName.toLowerCase(Locale.ROOT).contains("tenant");
    this.mayHoldTool = ofLibrary && !OF_VISITOR.matcher(fullName()).find();
  }

  /** Returns the name that {@code dollhouse.shared-thread-locals} would give it. */
  String fullName() {
    return className + '.' + fieldName;
  }

  /** Tells whether a list names the field or its class, with or without the package. */
  boolean isNamedIn(List<String> names) {
    return names.stream()
        .map(each -> '.' + each.replace('$', '.'))
        .anyMatch(each -> ('.' + fullName()).endsWith(each) || ('.' + className).endsWith(each));
  }

  /**
   * Tells whether a field holds one of the {@link #TOOLS}. It goes by the declared type, since
   * asking for the value could create one, such as a connection.
   */
  static boolean holdsTool(Field field) {
    Class<?> holder = ScopedValues.isOne(field.getType()) ? field.getType() : ThreadLocal.class;
    TypeToken<?> value =
        TypeToken.of(field.getGenericType()).resolveType(holder.getTypeParameters()[0]);
    boolean isPool = value.isSubtypeOf(Collection.class);
    return contentOf(
            (isPool ? value.resolveType(Collection.class.getTypeParameters()[0]) : value)
                .getRawType())
        == Content.TOOL;
  }

  static Content contentOf(Class<?> type) {
    for (Class<?> each : TypeToken.of(type).getTypes().rawTypes()) {
      if (TOOLS.contains(each.getName())) {
        return Content.TOOL;
      } else if (each.getName().equals("jakarta.servlet.ServletRequest")) {
        return Content.REQUEST;
      }
    }
    return Content.DATA;
  }

  /** Returns the thread-local, if there is one. The first call initializes a static's class. */
  @SuppressWarnings("unchecked") // It is only ever given a value that it has held.
  @Nullable ThreadLocal<@Nullable Object> threadLocal() {
    if (unreadable) {
      return null;
    }
    try {
      Object held = holder.call();
      return held == null || held instanceof ThreadLocal
          ? (ThreadLocal<@Nullable Object>) held
          : ScopedValues.asThreadLocal(held);
    } catch (Exception | LinkageError e) {
      // The application cannot use a class that fails to initialize either.
      unreadable = true;
      return null;
    }
  }

  /** Returns the value that the application would get on this thread. */
  @Nullable Object value() {
    ThreadLocal<@Nullable Object> local = threadLocal();
    try {
      return local == null ? null : local.get();
    } catch (RuntimeException e) {
      // The thread-local's initial value throws, as with "no tenant is set".
      return null;
    }
  }
}
