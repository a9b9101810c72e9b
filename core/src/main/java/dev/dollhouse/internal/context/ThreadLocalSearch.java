package dev.dollhouse.internal.context;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Finds the thread-locals in the application's static fields, singletons and beans, and those that
 * it reads from libraries. It loads only classes that mention one, and initializes none. Not
 * thread-safe.
 */
final class ThreadLocalSearch {
  private final List<String> shared;
  private final Set<String> roots = new HashSet<>();
  private final LibraryReads libraries = new LibraryReads(this::isOwn);
  private final Map<String, Object> beans = new TreeMap<>();
  private final Map<String, ThreadLocalField> found = new TreeMap<>();

  /**
   * How many thread-local fields of libraries were known when their classes and the beans were last
   * searched.
   */
  private int libraryFields;

  /**
   * Starts an empty search.
   *
   * @param shared the names of the thread-locals to leave out
   */
  ThreadLocalSearch(List<String> shared) {
    this.shared = shared;
  }

  /** Returns all that were found so far, sorted by name. */
  List<ThreadLocalField> found() {
    return List.copyOf(found.values());
  }

  /**
   * Tells whether the application asks a library about the visitor, in a way that cannot be
   * followed.
   */
  boolean asksForUser() {
    return libraries.asksForUser();
  }

  /** Returns a class that could not be searched, or null if there is none. */
  @Nullable String unreadable() {
    return Iterables.getFirst(libraries.unreadable, null);
  }

  /** Searches the root packages that have not been searched. */
  void addRoots(ClassLoader loader, Set<String> given) {
    Set<String> fresh = Sets.difference(given, roots).immutableCopy();
    roots.addAll(fresh);
    for (String root : fresh) {
      ClassSummary summary = ApplicationClasses.summary(loader, root);
      libraries.unreadable.addAll(summary.unreadable);
      summary.holders.forEach(name -> addHolder(loader, root, name));
      summary.used.forEach(member -> libraries.add(loader, member));
      summary.loggers.forEach(name -> libraries.addLogging(loader, name));
      summary.superclasses.stream()
          .filter(name -> !isOwn(name.replace('/', '.')))
          .forEach(name -> libraries.addClass(loader, name));
    }
    addFromLibraries(loader);
  }

  private void addHolder(ClassLoader loader, String root, String name) {
    Class<?> type = addStatics(loader, name);
    // The application has its own subclass of ThreadLocal. A class with a field of that type need
    // not mention ThreadLocal, so search for the subclass's name.
    if (type != null
        && ThreadLocal.class.isAssignableFrom(type)
        && !type.isAnonymousClass()
        && !name.contains("ThreadLocal")) {
      ApplicationClasses.mentioning(loader, root, 'L' + name.replace('.', '/') + ';')
          .forEach(user -> addStatics(loader, user));
    }
  }

  /** Searches a class that a framework runs, if it is a library's. */
  void addCode(Class<?> type, ClassLoader loader) {
    libraries.addClass(loader, Type.getInternalName(type));
    addFromLibraries(loader);
  }

  /** Searches beans, given by name. */
  void addBeans(Map<String, Object> more, ClassLoader loader) {
    beans.putAll(more);
    more.values().forEach(bean -> libraries.addBean(bean.getClass()));
    libraries.addPlugins(more.values());
    more.forEach(this::addBean);
    addFromLibraries(loader);
  }

  void addRegisteredPlugins(ClassLoader loader) {
    libraries.addPlugins(SqlPlugins.registered());
    addFromLibraries(loader);
  }

  private void addFromLibraries(ClassLoader loader) {
    if (libraries.fieldCount() > libraryFields) {
      libraryFields = libraries.fieldCount();
      libraries.owners().forEach(name -> addStatics(loader, name));
      beans.forEach(this::addBean);
    }
    libraries.logContexts().entries(loader).forEach(this::add);
    libraries.forgetFiles();
  }

  /** Returns the class, or null if the application cannot use it. */
  @CanIgnoreReturnValue
  private @Nullable Class<?> addStatics(ClassLoader loader, String name) {
    try {
      Class<?> type = Class.forName(name, false, loader);
      for (Field field : threadLocalsOf(type)) {
        if (isStatic(field)) {
          add(field, "", () -> field.get(null));
        } else {
          instancesOf(type)
              .forEach(each -> add(field, each.getName(), () -> valueIn(each.get(null), field)));
        }
      }
      return type;
    } catch (ClassNotFoundException | LinkageError | TypeNotPresentException e) {
      // The class needs a library that the application leaves out.
      return null;
    }
  }

  private static @Nullable Object valueIn(@Nullable Object owner, Field field)
      throws IllegalAccessException {
    return owner == null ? null : field.get(owner);
  }

  /** Returns the constants that hold a singleton: in its own class, or in a holder class inside. */
  private static Stream<Field> instancesOf(Class<?> type) {
    return Stream.concat(Stream.of(type), Stream.of(type.getDeclaredClasses()))
        .flatMap(each -> Stream.of(each.getDeclaredFields()))
        .filter(field -> isStatic(field) && field.getType() == type && field.trySetAccessible());
  }

  private void addBean(String name, Object bean) {
    try {
      for (Field field : threadLocalsOf(bean.getClass())) {
        add(field, isStatic(field) ? "" : name, () -> field.get(bean));
      }
    } catch (LinkageError | TypeNotPresentException ignored) {
      // One of its fields names a class from a library that the application leaves out.
    }
  }

  private boolean isOwn(String className) {
    return roots.contains(ApplicationClasses.rootOf(className))
        || roots.stream().anyMatch(root -> className.startsWith(root + '.'));
  }

  /**
   * Returns the thread-local fields that a class has or inherits. A library's field counts only if
   * the application reads it.
   */
  private List<Field> threadLocalsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    boolean throughOwner = false;
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      boolean own = isOwn(each.getName()) && !isOfDollhouse(each.getName());
      throughOwner |= libraries.isOwner(each);
      for (Field field : own || throughOwner ? each.getDeclaredFields() : new Field[0]) {
        if ((ThreadLocal.class.isAssignableFrom(field.getType())
                || ScopedValues.isOne(field.getType()))
            && !field.isSynthetic()
            && (own || libraries.isRead(type, field))
            && field.trySetAccessible()) {
          fields.add(field);
        }
      }
    }
    return fields;
  }

  /** Tells whether a class is in one of the packages that hold Dollhouse's own thread-locals. */
  static boolean isOfDollhouse(String className) {
    return className.startsWith("dev.dollhouse.internal.")
        || className.startsWith("dev.dollhouse.sql.internal.")
        || className.startsWith("dev.dollhouse.hibernate.");
  }

  private static boolean isStatic(Field field) {
    return Modifier.isStatic(field.getModifiers());
  }

  private void add(Field field, String owner, Callable<@Nullable Object> holder) {
    if (!ThreadLocalField.holdsTool(field)) {
      String type = field.getDeclaringClass().getName();
      add(new ThreadLocalField(type, field.getName(), owner, !isOwn(type), holder));
    }
  }

  private void add(ThreadLocalField field) {
    if (!field.isNamedIn(shared)) {
      found.put(field.name, field);
    }
  }
}
