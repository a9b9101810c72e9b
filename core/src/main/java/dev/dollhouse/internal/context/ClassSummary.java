package dev.dollhouse.internal.context;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.dollhouse.internal.key.ClassFiles;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;

/**
 * What a scan of the application's class files has found that may lead to thread-locals. It does
 * not change once all the files are added.
 */
final class ClassSummary {
  /** The classes that mention a thread-local. */
  final Set<String> holders = new TreeSet<>();

  /** The internal names, as in {@code com/acme/User}, of the classes that use a logging context. */
  final Set<String> loggers = new TreeSet<>();

  /** The internal names of the classes' superclasses. */
  final Set<String> superclasses = new TreeSet<>();

  /** The libraries' fields and methods that the classes use, if they may lead to a thread-local. */
  final Set<Reference> used = new LinkedHashSet<>();

  /** The classes whose files cannot be parsed, as when they are encrypted. */
  final Set<String> unreadable = new TreeSet<>();

  /**
   * Whether each referenced class may matter. It is cached, since most classes refer to the same
   * few others.
   */
  private final Map<String, Boolean> owners = new HashMap<>();

  void add(String name, byte[] file) {
    try {
      read(name, file);
    } catch (RuntimeException e) {
      // ASM fails on such a file in many ways.
      unreadable.add(name);
    }
  }

  private boolean mayMatter(String owner) {
    return owners.computeIfAbsent(
        owner, name -> LogContexts.isOne(name) || !LibraryReads.isKnown(name));
  }

  private void read(String name, byte[] file) {
    String text = new String(file, ISO_8859_1);
    if (text.contains("ThreadLocal") || text.contains("ScopedValue")) {
      holders.add(name);
    }
    ClassReader reader = ClassFiles.reader(file);
    superclasses.add(reader.getSuperName());
    for (Reference member : Reference.allIn(reader, this::mayMatter)) {
      if (LogContexts.isOne(member.owner())) {
        loggers.add(reader.getClassName());
      } else if (!used.contains(member) && LibraryReads.mayMatter(member)) {
        used.add(member);
      }
    }
  }
}
