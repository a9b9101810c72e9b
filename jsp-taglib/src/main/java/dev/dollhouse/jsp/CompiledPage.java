package dev.dollhouse.jsp;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import jakarta.servlet.jsp.tagext.JspFragment;
import jakarta.servlet.jsp.tagext.JspTag;
import jakarta.servlet.jsp.tagext.SimpleTag;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known about one compilation of a page or tag file.
 *
 * @param digest of its source, static includes and tag files, or of its class if there is no source
 * @param maps one for each of its classes, since the bodies that it passes to simple tags have a
 *     class of their own
 * @param mayRunCustomTags false if all the tags that it can run are JSTL's, Spring's or ours
 * @param reach how far its tags can read the page scope without going through EL
 * @param mayHoldJava whether it may have scriptlets
 * @param removes whether it has {@code c:remove}, which leaves no trace if the variable is absent
 * @param takesFragments whether it is a tag file with a fragment attribute
 */
record CompiledPage(
    Class<?> type,
    String digest,
    List<SourceMap> maps,
    boolean mayRunCustomTags,
    Reach reach,
    boolean mayHoldJava,
    boolean removes,
    boolean isTagFile,
    boolean takesFragments) {
  enum Reach {
    NOTHING,
    /** Settings and counters under dotted names, and the formatting tags around. */
    TAG_STATE,
    EVERYTHING
  }

  private static final Pattern JAVA =
      Pattern.compile("<%(?![@-])|<jsp:(scriptlet|expression|declaration)");
  private static final Pattern JSTL_CORE =
      Pattern.compile(
          "org\\.apache\\.taglibs\\.standard\\.tag\\.\\w+\\.core\\..*|dev\\.dollhouse\\.jsp\\..*");
  private static final Pattern STATEFUL =
      Pattern.compile(
          "org\\.apache\\.taglibs\\.standard\\.tag\\.\\w+\\.fmt\\..*|org\\.springframework\\.(security\\.taglibs|web\\.servlet\\.tags)\\.(?!EvalTag).*");

  static CompiledPage read(Class<?> type, Sources sources) {
    List<ClassFile> files =
        Stream.concat(Stream.of(type), Arrays.stream(type.getDeclaredClasses()))
            .map(ClassFile::of)
            .filter(Objects::nonNull)
            .toList();
    List<SourceMap> maps = files.stream().map(ClassFile::map).toList();
    List<String> mapped = maps.isEmpty() ? List.of() : maps.get(0).paths();
    List<String> own = mapped.stream().map(sources::text).filter(Objects::nonNull).toList();
    boolean hasSource = !own.isEmpty() && own.size() == mapped.size();
    // Class bytes differ between compilations, so they would keep nodes from sharing entries.
    Hasher digest = Hashing.sha256().newHasher();
    if (hasSource) {
      Set<String> paths = new TreeSet<>(mapped);
      paths.addAll(dependants(type));
      digest.putUnencodedChars(
          sources.digestOfCompiled(type, files.get(0).digest().toString(), paths));
    } else {
      files.forEach(file -> digest.putBytes(file.digest().asBytes()));
      digest.putUnencodedChars(files.isEmpty() ? UUID.randomUUID().toString() : "");
    }
    Reach reach =
        files.stream()
            .flatMap(file -> file.classes().stream())
            .map(name -> reachOf(name, type.getClassLoader()))
            .max(Comparator.naturalOrder())
            .orElse(Reach.EVERYTHING);
    boolean isTagFile = SimpleTag.class.isAssignableFrom(type);
    boolean callsTagFiles =
        files.stream()
            .flatMap(file -> file.classes().stream())
            .anyMatch(name -> name.endsWith("_tag") || name.endsWith("_tagx"));
    return new CompiledPage(
        type,
        digest.hash().toString(),
        maps,
        reach == Reach.EVERYTHING || isTagFile || callsTagFiles,
        reach,
        !hasSource || own.stream().anyMatch(text -> JAVA.matcher(text).find()),
        files.stream()
            .anyMatch(
                file -> file.classes().stream().anyMatch(name -> name.endsWith(".core.RemoveTag"))),
        isTagFile,
        Arrays.stream(type.getDeclaredFields())
            .anyMatch(field -> field.getType() == JspFragment.class));
  }

  /**
   * Returns the static includes and tag files that Jasper lists. Those in jars are in the release.
   */
  private static List<String> dependants(Class<?> type) {
    try {
      Field field = type.getDeclaredField("_jspx_dependants");
      field.setAccessible(true);
      var dependants = (Map<?, ?>) field.get(null);
      return dependants == null
          ? List.of()
          : dependants.keySet().stream()
              .map(Object::toString)
              .filter(path -> path.startsWith("/") && !path.endsWith(".jar"))
              .toList();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          type + " was not compiled by Jasper, the only JSP engine that Dollhouse supports.", e);
    }
  }

  private static Reach reachOf(String className, ClassLoader loader) {
    if (className.startsWith("jakarta.")
        || className.startsWith("java.")
        || className.startsWith("[")
        || JSTL_CORE.matcher(className).matches()) {
      return Reach.NOTHING;
    }
    try {
      Class<?> used = Class.forName(className, false, loader);
      // A tag file has a page scope of its own.
      if (!JspTag.class.isAssignableFrom(used) || isGenerated(used)) {
        return Reach.NOTHING;
      }
    } catch (ClassNotFoundException | LinkageError e) {
      return Reach.NOTHING;
    }
    return STATEFUL.matcher(className).matches() ? Reach.TAG_STATE : Reach.EVERYTHING;
  }

  /** Returns the place that a line of the generated Java came from, or null. */
  @Nullable String placeOf(int javaLine) {
    return maps.stream()
        .map(map -> map.placeOf(javaLine))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  static boolean isGenerated(Class<?> type) {
    return Arrays.stream(type.getInterfaces())
        .anyMatch(each -> each.getSimpleName().equals("JspSourceDependent"));
  }
}
