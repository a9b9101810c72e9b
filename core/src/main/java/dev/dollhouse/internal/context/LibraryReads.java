package dev.dollhouse.internal.context;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.reflect.TypeToken;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.ClassFiles;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the thread-locals that the application reads through a library, as in a call of {@code
 * TenantHolder.current()}. Not thread-safe.
 *
 * <p>It follows the application's calls into the library's class files, a few levels deep. It
 * follows only {@linkplain Reference#isQuestion questions}, and the calls within one class. A
 * thread-local that it does not reach is taken to be the library's private state, and stays out of
 * keys.
 */
final class LibraryReads {
  /** Libraries that Dollhouse watches in other ways, or that keep nothing of a visitor. */
  private static final Pattern KNOWN =
      Pattern.compile(
          // This one class of Spring's is searched, since it keeps each thread's database user.
          "(?!org/springframework/jdbc/datasource/UserCredentials)"
              + "(\\[|(java|javax|jakarta|jdk|sun|kotlin|scala|groovy|reactor|brave|tools/jackson"
              + "|com/(fasterxml|google/common|github/benmanes)|ch/qos|nz/net/ultraq"
              + "|io/(micrometer|netty|sentry|undertow|opentelemetry/api/trace)"
              + "|org/(springframework|hibernate|thymeleaf|jooq|slf4j|eclipse/jetty|junit|assertj|mockito)"
              + "|org/apache/(catalina|tomcat|coyote|jasper|el|commons|ibatis|logging|shiro)"
              // Pools and drivers
              + "|com/(zaxxer|alibaba/druid|mchange|mysql|microsoft/sqlserver|atomikos|arjuna)|io/agroal"
              + "|oracle|org/(h2|hsqldb|mariadb|postgresql|sqlite))/)");

  /**
   * The application sets a page number in this class, and a MyBatis plugin reads it. The plugin may
   * not exist yet during the search, so the whole class is searched instead.
   */
  private static final String PAGE_HELPER = "com/github/pagehelper/PageHelper";

  /** The classes that a framework calls to make text, with no call from the application. */
  private static final Pattern CONVERTER = Pattern.compile("(Converter|Formatter|Editor)$");

  private static final Pattern OF_VISITOR =
      Pattern.compile("(?i)current|user|tenant|principal|login");
  private static final Pattern OF_CLOCK = Pattern.compile("(?i)time|date|year|millis|instant");
  private static final int MAX_DEPTH = 5;

  /** The classes whose files cannot be parsed, so that what they read is not known. */
  final Set<String> unreadable = new TreeSet<>();

  private final Predicate<String> isOwn;
  private final Map<String, Optional<ClassNode>> files = new HashMap<>();

  /**
   * The {@linkplain Reference#isQuestion questions} that the application calls, by the class or
   * interface that it calls them on.
   */
  private final SetMultimap<String, Reference> questions = HashMultimap.create();

  /** For each method that has been followed, whether its code could not be followed to the end. */
  private final Map<Reference, Boolean> followed = new HashMap<>();

  private final Set<Reference> fields = new HashSet<>();
  private final LogContexts logContexts = new LogContexts();
  private boolean asksForUser;

  /**
   * Starts an empty search.
   *
   * @param isOwn tells by a class's name whether it is the application's
   */
  LibraryReads(Predicate<String> isOwn) {
    this.isOwn = isOwn;
  }

  /** Tells whether a class is of a library that need not be searched. */
  static boolean isKnown(String internalName) {
    return KNOWN.matcher(internalName).lookingAt();
  }

  /**
   * Tells whether a use of a member, whose class is not known, is worth passing to {@link #add}.
   */
  static boolean mayMatter(Reference member) {
    return member.isThreadLocal() || member.isQuestion() || isRunByFramework(member);
  }

  private static boolean isRunByFramework(Reference member) {
    return member.owner().equals(PAGE_HELPER)
        || (member.name().equals("<init>") && CONVERTER.matcher(member.owner()).find());
  }

  private boolean isLibrary(String internalName) {
    String name = internalName.replace('/', '.');
    return !isKnown(internalName) && !isOwn.test(name) && !ThreadLocalSearch.isOfDollhouse(name);
  }

  /** Follows a field or method that the application uses, if it is a library's. */
  void add(ClassLoader loader, Reference member) {
    if (!isLibrary(member.owner())) {
      return;
    } else if (member.isThreadLocal()) {
      fields.add(member);
    } else if (isRunByFramework(member)) {
      addClass(loader, member.owner());
    } else if (questions.put(member.owner(), member)) {
      int known = fields.size();
      MethodNode method = methodOf(loader, member);
      boolean isStatic = method != null && (method.access & Opcodes.ACC_STATIC) != 0;
      asksForUser |=
          follow(loader, member, 0) && isStatic && fields.size() == known && namesVisitor(member);
    }
  }

  private static boolean namesVisitor(Reference question) {
    String type = question.owner().substring(question.owner().lastIndexOf('/') + 1);
    return question.descriptor().startsWith("()")
        && OF_VISITOR.matcher(type + question.name()).find()
        && !OF_CLOCK.matcher(question.name()).find();
  }

  /**
   * Follows every method of a class and its superclasses, for a class of which a framework may call
   * any.
   */
  void addClass(ClassLoader loader, String internalName) {
    ClassNode file = isKnown(internalName) ? null : fileOf(loader, internalName);
    if (file == null) {
      return;
    } else if (isLibrary(internalName)) {
      file.methods.stream()
          .filter(method -> !method.name.startsWith("<"))
          .forEach(
              method -> follow(loader, new Reference(internalName, method.name, method.desc), 0));
    }
    addClass(loader, file.superName);
  }

  /** Follows the code of the {@link SqlPlugins} among some objects. */
  void addPlugins(Collection<?> objects) {
    for (Class<?> type :
        SqlPlugins.classesIn(objects, each -> isLibrary(Type.getInternalName(each)))) {
      ClassLoader loader = type.getClassLoader();
      if (loader != null) {
        addClass(loader, Type.getInternalName(type));
      }
    }
  }

  /**
   * Follows a library bean's implementations of the interface methods that the application calls.
   */
  void addBean(Class<?> type) {
    String name = Type.getInternalName(type);
    ClassLoader loader = type.getClassLoader();
    if (loader == null || !isLibrary(name)) {
      return;
    } else if (CONVERTER.matcher(name).find()) {
      addClass(loader, name);
    }
    for (Class<?> each : TypeToken.of(type).getTypes().rawTypes()) {
      for (Reference question : questions.get(Type.getInternalName(each))) {
        follow(loader, new Reference(name, question.name(), question.descriptor()), 0);
      }
    }
  }

  /** Notes which entries of a logging context one of the application's classes reads. */
  void addLogging(ClassLoader loader, String internalName) {
    ClassNode file = read(loader, internalName);
    if (file != null) {
      file.methods.forEach(method -> logContexts.add(internalName, method));
    }
  }

  /**
   * Collects the thread-local fields that a method reads. Returns true if some of its calls could
   * not be followed, because they are abstract or too deep.
   */
  @CanIgnoreReturnValue
  private boolean follow(ClassLoader loader, Reference called, int depth) {
    Boolean known = followed.get(called);
    if (known != null || depth > MAX_DEPTH) {
      return known == null || known;
    }
    MethodNode method = methodOf(loader, called);
    followed.put(called, false);
    boolean lost = method != null && (method.access & Opcodes.ACC_ABSTRACT) != 0;
    if (method != null) {
      logContexts.add(called.owner(), method);
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof FieldInsnNode field && isLibrary(field.owner)) {
          var read = new Reference(field.owner, field.name, field.desc);
          if (read.isThreadLocal()) {
            fields.add(read);
          }
        } else if (instruction instanceof MethodInsnNode call && isLibrary(call.owner)) {
          var next = new Reference(call.owner, call.name, call.desc);
          boolean isHelper = call.owner.equals(called.owner()) && !call.name.startsWith("<");
          lost |= (isHelper || next.isQuestion()) && follow(loader, next, depth + 1);
        }
      }
    }
    followed.put(called, lost);
    return lost;
  }

  private @Nullable MethodNode methodOf(ClassLoader loader, Reference called) {
    String owner = called.owner();
    ClassNode file;
    while (isLibrary(owner) && (file = fileOf(loader, owner)) != null) {
      for (MethodNode method : file.methods) {
        if (method.name.equals(called.name()) && method.desc.equals(called.descriptor())) {
          return method;
        }
      }
      owner = file.superName;
    }
    return null;
  }

  private @Nullable ClassNode fileOf(ClassLoader loader, String internalName) {
    return files
        .computeIfAbsent(internalName, name -> Optional.ofNullable(read(loader, name)))
        .orElse(null);
  }

  /** A class that is generated at run time has no file, and only passes calls on. */
  private @Nullable ClassNode read(ClassLoader loader, String internalName) {
    ClassNode file = ClassFiles.code(loader, internalName);
    if (file == null && ClassFiles.exists(loader, internalName)) {
      unreadable.add(internalName.replace('/', '.'));
    }
    return file;
  }

  /** Frees the class files that were read. */
  void forgetFiles() {
    files.clear();
  }

  int fieldCount() {
    return fields.size();
  }

  /** Returns the names of the classes through which a thread-local is read. */
  Set<String> owners() {
    return fields.stream()
        .map(field -> field.owner().replace('/', '.'))
        .collect(Collectors.toSet());
  }

  boolean isOwner(Class<?> type) {
    String name = Type.getInternalName(type);
    return fields.stream().anyMatch(field -> field.owner().equals(name));
  }

  /** Tells whether a field that a class has, or inherits, is read. */
  boolean isRead(Class<?> type, Field field) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      if (fields.contains(
          new Reference(
              Type.getInternalName(each), field.getName(), Type.getDescriptor(field.getType())))) {
        return true;
      }
    }
    return false;
  }

  LogContexts logContexts() {
    return logContexts;
  }

  /**
   * Tells whether the application asks a library about the visitor, in a way that cannot be
   * followed.
   */
  boolean asksForUser() {
    return asksForUser;
  }
}
