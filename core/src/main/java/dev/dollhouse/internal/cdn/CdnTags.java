package dev.dollhouse.internal.cdn;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.google.common.primitives.ImmutableIntArray;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.Tags;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * Translates the tags of pages, and purges, into tags for a CDN.
 *
 * <p>A CDN only compares whole tags: it knows no types, parts or patterns. So a page carries a CDN
 * tag for each way in which it can be purged, and a purge names every CDN tag that a matching page
 * could carry. Before they are hashed, the CDN tags are:
 *
 * <ul>
 *   <li>{@code =product/42} for a tag. A tag with {@linkplain Tags parts} gives one for each part,
 *       such as {@code =sql:post/-id=5,title}, and {@code =sql:post/-id=5,} for a purge of all
 *       parts.
 *   <li>{@code ^product/} for a type, and {@code ^page:/products/} for a folder. Purges by type or
 *       by pattern name these.
 *   <li>{@code ~product/} in place of all the tags of a type, if they do not fit in the header.
 *       That is called <em>folding</em>. It has parts in the same way, and every purge within the
 *       type names it.
 *   <li>{@code ?} in place of all of those, if even the folded tags do not fit. Every purge names
 *       it.
 *   <li>{@code *} on every page, for a purge of everything.
 * </ul>
 *
 * <p>Each CDN tag has a <em>topic</em>, which is the tag without its id. A purge leaves out the
 * topics that no page has carried, so a write to a table that no page shows costs no call.
 */
final class CdnTags {
  /** The characters in a hashed tag. Two tags with one hash only cause a needless purge. */
  static final int LENGTH = 8;

  /** The number of bits that topics are hashed to. A collision only causes a needless purge. */
  private static final int TOPICS = 1 << 14;

  private static final int MAX_FOLDERS = 3;
  private static final BaseEncoding DIGITS = BaseEncoding.base32().lowerCase();
  private static final CharMatcher NOT_LITERAL = CharMatcher.anyOf("*?,");
  private static final Tag ALL = new Tag("*", "*");
  private static final Tag ANY = new Tag("?", "?");

  private final String namespace;

  private record Tag(String name, String topic) {}

  /** The CDN tags of one type, and the few folded ones that can replace them. */
  private record Group(Set<Tag> exact, Set<Tag> folded) {
    Group() {
      this(new LinkedHashSet<>(), new LinkedHashSet<>());
    }

    int saving() {
      return exact.size() - folded.size();
    }
  }

  /**
   * The namespace is hashed into each tag, so that applications that share a CDN do not purge each
   * other's pages.
   */
  CdnTags(String namespace) {
    this.namespace = namespace;
  }

  /** Returns a page's CDN tags. There are at most {@code max}, which must be two or more. */
  PageTags ofPage(Iterable<String> tags, int max) {
    Map<String, Group> types = new LinkedHashMap<>();
    for (String tag : tags) {
      String type = Tags.typeOf(tag);
      String subject = Tags.subjectOf(tag);
      Group group = types.computeIfAbsent(type, unused -> new Group());
      List<String> parts = Tags.partsOf(tag);
      for (String ending : parts.isEmpty() ? List.of("") : endings(",", parts)) {
        group.exact.add(exact(type, subject, ending));
        group.folded.add(folded(type, ending));
      }
      if (!type.isEmpty()) {
        group.folded.add(folder(type));
        foldersOf(subject).forEach(each -> group.exact.add(folder(each)));
      }
    }
    Set<Tag> carried = fit(types.values(), max - 1);
    if (carried.size() >= max) {
      carried = Sets.newHashSet(ANY);
    }
    carried.add(ALL);
    return new PageTags(
        hashed(carried),
        ImmutableIntArray.copyOf(carried.stream().mapToInt(CdnTags::numberOf).distinct()));
  }

  /**
   * Returns at most {@code max} CDN tags that drop every page that the purges match, and perhaps
   * others.
   *
   * @param topics tells whether any page has carried a topic
   */
  List<String> ofPurges(Collection<Purge> purges, IntPredicate topics, int max) {
    Map<String, Group> types = new LinkedHashMap<>();
    for (Purge given : purges) {
      Purge purge = simplified(given);
      if (purge.kind() == Purge.Kind.ALL) {
        return hashed(Set.of(ALL));
      }
      String type = Tags.typeOf(purge.text());
      Group group = types.computeIfAbsent(type, unused -> new Group());
      group.folded.add(type.isEmpty() ? ALL : folder(type));
      tagsOf(purge, type).stream()
          .filter(tag -> topics.test(numberOf(tag)))
          .forEach(group.exact::add);
    }
    boolean namesAny = !purges.isEmpty() && topics.test(numberOf(ANY));
    Set<Tag> named = fit(types.values(), namesAny ? max - 1 : max);
    if (namesAny) {
      named.add(ANY);
    }
    return hashed(named.size() > max || named.contains(ALL) ? Set.of(ALL) : named);
  }

  /**
   * Widens a pattern to something that a CDN can purge: one tag, a folder (as a {@code TYPE}), or
   * everything.
   */
  private static Purge simplified(Purge purge) {
    if (purge.kind() == Purge.Kind.TAG) {
      return purge;
    }
    String text = purge.text();
    int end = purge.kind() == Purge.Kind.PATTERN ? NOT_LITERAL.indexIn(text) : text.length();
    if (end < 0) {
      return new Purge(Purge.Kind.TAG, text);
    }
    List<String> folders = foldersOf(text.substring(0, end));
    return folders.isEmpty() ? Purge.ALL : new Purge(Purge.Kind.TYPE, Iterables.getLast(folders));
  }

  private static List<Tag> tagsOf(Purge purge, String type) {
    String text = purge.text();
    if (purge.kind() == Purge.Kind.TYPE) {
      // A page whose tags are folded carries its type but not its folders, so the folded tags are
      // named too.
      return text.equals(type)
          ? List.of(folder(type))
          : List.of(folder(text), folded(type, ""), folded(type, ","));
    }
    List<Tag> tags = new ArrayList<>();
    List<String> parts = Tags.partsOf(text);
    for (String ending : parts.isEmpty() ? List.of("", ",") : endings("", parts)) {
      tags.add(exact(type, Tags.subjectOf(text), ending));
      tags.add(folded(type, ending));
    }
    return tags;
  }

  /** Folds the groups that save most until the tags fit, or all are folded. */
  private static Set<Tag> fit(Collection<Group> groups, int max) {
    int excess = groups.stream().mapToInt(group -> group.exact.size()).sum() - max;
    Set<Tag> tags = new LinkedHashSet<>();
    for (Group group :
        groups.stream().sorted(Comparator.comparingInt(Group::saving).reversed()).toList()) {
      boolean folds = excess > 0 && group.saving() > 0;
      tags.addAll(folds ? group.folded : group.exact);
      excess -= folds ? group.saving() : 0;
    }
    return tags;
  }

  private static List<String> endings(String first, List<String> parts) {
    return Stream.concat(Stream.of(first), parts.stream().map(part -> ',' + part)).toList();
  }

  /** Returns {@code a/} and {@code a/b/} for {@code a/b/c}. */
  private static List<String> foldersOf(String text) {
    List<String> folders = new ArrayList<>(1);
    for (int slash = text.indexOf('/');
        slash >= 0 && folders.size() < MAX_FOLDERS;
        slash = text.indexOf('/', slash + 1)) {
      folders.add(text.substring(0, slash + 1));
    }
    return folders;
  }

  private static Tag exact(String type, String subject, String ending) {
    boolean isWord = type.isEmpty() && subject.codePoints().allMatch(Character::isLetter);
    return new Tag('=' + subject + ending, '=' + (isWord ? subject : type) + ending);
  }

  private static Tag folded(String type, String ending) {
    String name = '~' + type + ending;
    return new Tag(name, name);
  }

  private static Tag folder(String folder) {
    return new Tag('^' + folder, '^' + Tags.typeOf(folder));
  }

  private static int numberOf(Tag tag) {
    return Hashing.murmur3_32_fixed().hashString(tag.topic, UTF_8).asInt() & (TOPICS - 1);
  }

  private List<String> hashed(Set<Tag> tags) {
    return tags.stream()
        .map(tag -> Hashing.murmur3_128().hashString(namespace + ' ' + tag.name, UTF_8).asBytes())
        .map(hash -> DIGITS.encode(hash, 0, LENGTH * 5 / Byte.SIZE))
        .toList();
  }
}
