package dev.dollhouse.internal.context;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Finds the thread-locals in the application's static fields, singletons and beans. It loads only
 * classes that mention one, and initializes none. Not thread-safe.
 */
final class ThreadLocalSearch {
  private final List<String> shared;
  private final Set<String> roots = new HashSet<>();
  private final Map<String, ThreadLocalField> found = new TreeMap<>();

  /** Takes the names of the thread-locals to leave out. */
  ThreadLocalSearch(List<String> shared) {
    this.shared = shared;
  }

  /** Returns all that were found so far, sorted by name. */
  List<ThreadLocalField> found() {
    return List.copyOf(found.values());
  }

  /** Searches a root package, unless that has been done. */
  void addRoot(ClassLoader loader, String root) {
    if (roots.add(root)) {
      addClasses(loader, root, "ThreadLocal");
    }
  }

  private void addClasses(ClassLoader loader, String root, String mention) {
    for (String name : ApplicationClasses.mentioning(loader, root, mention)) {
      try {
        Class<?> type = Class.forName(name, false, loader);
        if (isOwn(type)) {
          addStatics(type);
          // A field of such a subclass does not mention ThreadLocal itself.
          if (ThreadLocal.class.isAssignableFrom(type)
              && !type.isAnonymousClass()
              && !name.contains("ThreadLocal")
              && mention.equals("ThreadLocal")) {
            addClasses(loader, root, 'L' + name.replace('.', '/') + ';');
          }
        }
      } catch (ClassNotFoundException | LinkageError | TypeNotPresentException ignored) {
        // It needs a library that the application leaves out, so the application cannot use it.
      }
    }
  }

  private void addStatics(Class<?> type) {
    for (Field field : threadLocalsOf(type)) {
      if (isStatic(field)) {
        add(new ThreadLocalField(field, null, null, ""));
      } else {
        instancesOf(type)
            .forEach(each -> add(new ThreadLocalField(field, null, each, each.getName())));
      }
    }
  }

  /** Returns the constants that hold a singleton: in its own class, or in a holder class inside. */
  private static Stream<Field> instancesOf(Class<?> type) {
    return Stream.concat(Stream.of(type), Stream.of(type.getDeclaredClasses()))
        .flatMap(each -> Stream.of(each.getDeclaredFields()))
        .filter(field -> isStatic(field) && field.getType() == type && field.trySetAccessible());
  }

  /** Searches the fields that the application's classes give a bean. */
  void addBean(String name, Object bean) {
    try {
      for (Class<?> type = bean.getClass(); type != null; type = type.getSuperclass()) {
        for (Field field : isOwn(type) ? threadLocalsOf(type) : List.<Field>of()) {
          add(
              isStatic(field)
                  ? new ThreadLocalField(field, null, null, "")
                  : new ThreadLocalField(field, bean, null, name));
        }
      }
    } catch (LinkageError | TypeNotPresentException ignored) {
      // One of its fields names a class from a library that the application leaves out.
    }
  }

  private boolean isOwn(Class<?> type) {
    String name = type.getName();
    return !name.startsWith("dev.dollhouse.internal.")
        && (roots.contains(ApplicationClasses.rootOf(name))
            || roots.stream().anyMatch(root -> name.startsWith(root + '.')));
  }

  private static List<Field> threadLocalsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Field field : type.getDeclaredFields()) {
      if (ThreadLocal.class.isAssignableFrom(field.getType())
          && !field.isSynthetic()
          && field.trySetAccessible()) {
        fields.add(field);
      }
    }
    return fields;
  }

  private static boolean isStatic(Field field) {
    return Modifier.isStatic(field.getModifiers());
  }

  private void add(ThreadLocalField field) {
    if (!field.isNamedIn(shared) && !field.holdsTool()) {
      found.put(field.name, field);
    }
  }
}
