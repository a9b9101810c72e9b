package dev.dollhouse.jsp;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import jakarta.servlet.jsp.tagext.JspFragment;
import jakarta.servlet.jsp.tagext.SimpleTag;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jasper.runtime.JspSourceDependent;
import org.jspecify.annotations.Nullable;

/** What is known about one compilation of a page or tag file. Thread-safe. */
final class CompiledPage {
  private static final Pattern COMMENT = Pattern.compile("<%--.*?--%>", Pattern.DOTALL);
  private static final Pattern JAVA =
      Pattern.compile("<%(?![@-])|<jsp:(scriptlet|expression|declaration)");

  /**
   * The digest of its source, static includes and tag files, or of its class if there is no source.
   */
  final String digest;

  /** Whether it may have scriptlets. Always true for a page without source. */
  final boolean mayHoldJava;

  final boolean isTagFile;

  /** Whether it is a tag file with a fragment attribute. */
  final boolean takesFragments;

  /** The variables that it gives its caller, if it is a tag file. */
  final Set<String> exported;

  /** The summary of the whole page. */
  final BodyContents contents;

  private final boolean holdsJava;

  /**
   * A source map for each class. The bodies that a page passes to simple tags are in a nested
   * class.
   */
  private final List<SourceMap> maps;

  private final Set<String> fields;
  private final LocalVariables locals;
  private final Map<String, CompiledTag> byId;
  private final Map<Integer, CompiledTag> byLine;
  private final Map<Integer, BodyContents> fragments;
  private final Map<String, PageExpression> expressions = new HashMap<>();

  CompiledPage(Class<?> type, Sources sources) {
    List<ClassFile> files =
        Stream.concat(Stream.of(type), Arrays.stream(type.getDeclaredClasses()))
            .map(ClassFile::of)
            .filter(Objects::nonNull)
            .toList();
    this.maps = files.stream().map(ClassFile::map).toList();
    List<String> mapped = maps.isEmpty() ? List.of() : maps.get(0).paths();
    List<String> own = mapped.stream().map(sources::text).filter(Objects::nonNull).toList();
    boolean hasSource = !own.isEmpty() && own.size() == mapped.size();
    this.digest = digestOf(type, files, hasSource ? mapped : List.of(), sources);
    this.mayHoldJava =
        !hasSource
            || own.stream()
                .anyMatch(text -> JAVA.matcher(COMMENT.matcher(text).replaceAll("")).find());
    this.isTagFile = SimpleTag.class.isAssignableFrom(type);
    this.fields =
        Arrays.stream(type.getDeclaredFields()).map(Field::getName).collect(Collectors.toSet());
    this.takesFragments =
        Arrays.stream(type.getDeclaredFields())
            .anyMatch(field -> field.getType() == JspFragment.class);

    var scanner = new PageScanner(files.stream().map(ClassFile::code).toList());
    this.exported = scanner.exported;
    this.locals = scanner.locals;
    this.byId = scanner.byId;
    this.byLine = scanner.byLine;
    // Jasper passes constants, which are interned, so an interned key is found without comparing.
    scanner
        .uses()
        .forEach(
            (text, uses) -> expressions.put(text.intern(), new PageExpression(text, type, uses)));
    this.fragments =
        Map.copyOf(Maps.transformValues(scanner.fragments, body -> new BodyContents(body, false)));
    this.holdsJava = hasSource ? mayHoldJava : files.isEmpty() || scanner.callsOtherCode;
    this.contents = new BodyContents(scanner.root, holdsJava);
  }

  /**
   * Returns the page's digest.
   *
   * @param mapped the files that the source map names, or none if there is no source
   */
  private static String digestOf(
      Class<?> type, List<ClassFile> files, List<String> mapped, Sources sources) {
    // The source is preferred: class files differ between compilations, which would keep nodes from
    // sharing entries.
    Hasher digest = Hashing.sha256().newHasher();
    if (mapped.isEmpty()) {
      files.forEach(file -> digest.putBytes(file.digest().asBytes()));
      digest.putUnencodedChars(files.isEmpty() ? UUID.randomUUID().toString() : "");
    } else {
      Set<String> paths = new TreeSet<>(mapped);
      paths.addAll(dependants(type));
      digest.putUnencodedChars(
          sources.digestOfCompiled(type, files.get(0).digest().toString(), paths));
    }
    return digest.hash().toString();
  }

  /**
   * Returns the static includes and tag files that Jasper lists. Files in jars are left out, since
   * the release's fingerprint covers them.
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

  /** Returns null if the class file does not show that the page has this expression. */
  @Nullable PageExpression expression(String text) {
    return expressions.get(text);
  }

  /** Tells whether it is a tag file with an attribute of exactly this name. */
  boolean hasAttribute(String name) {
    return fields.contains(name);
  }

  /** Returns the block with an id, or null if the class file does not show it. */
  @Nullable CompiledTag block(String id) {
    return byId.get(id);
  }

  /** Returns the variables that a block sets only for itself. */
  Set<String> localsOf(CompiledTag block) {
    return holdsJava ? Set.of() : Set.copyOf(Sets.difference(locals.of(block), exported));
  }

  /** Returns the tag that a line of the generated Java starts or ends, or null. */
  @Nullable CompiledTag tagAt(int javaLine) {
    return byLine.get(javaLine);
  }

  /** Returns the summary of the fragment that Jasper gave this number. */
  BodyContents fragment(int number) {
    return fragments.getOrDefault(number, contents);
  }

  /** Returns the place that a line of the generated Java came from, or null. */
  @Nullable String placeOf(int javaLine) {
    return maps.stream()
        .map(map -> map.placeOf(javaLine))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Tells whether Jasper generated a class, or the one that it is nested in. */
  static boolean isGenerated(Class<?> type) {
    return JspSourceDependent.class.isAssignableFrom(type.getNestHost());
  }
}
