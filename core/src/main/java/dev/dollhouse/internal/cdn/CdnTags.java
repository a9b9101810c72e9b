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
 * Turns the tags of pages, and purges, into tags for a CDN.
 *
 * <p>A CDN only compares whole tags. So a page carries one for each way in which it can be purged,
 * and a purge names all that a matching page could carry. Before they are hashed, they read:
 *
 * <ul>
 *   <li>{@code =product/42} for a tag. One with {@linkplain Tags parts} gives {@code
 *       =sql:post/-id=5,title} for each part, and {@code =sql:post/-id=5,} for a purge of all
 *       parts.
 *   <li>{@code ^product/} for a type, and {@code ^page:/products/} for a folder. These serve types
 *       and patterns.
 *   <li>{@code ~product/}, with parts in the same way, in place of all the tags of a type if they
 *       do not fit. Any purge within the type names it.
 *   <li>{@code ?} in place of all of those if even the types do not fit. Any purge names it.
 *   <li>{@code *} on every page.
 * </ul>
 *
 * <p>Each also has a <em>topic</em>, which is the same without its id. A purge leaves out the
 * topics that no page has carried, so a write to a table that no page shows costs no call.
 */
final class CdnTags {
  /** The characters in a hashed tag. Two tags with one hash only cause a needless purge. */
  static final int LENGTH = 8;

  /** Topics are hashed to this many bits, at the same price. */
  private static final int TOPICS = 1 << 14;

  private static final int MAX_FOLDERS = 3;
  private static final BaseEncoding DIGITS = BaseEncoding.base32().lowerCase();
  private static final CharMatcher NOT_LITERAL = CharMatcher.anyOf("*?,");
  private static final Tag ALL = new Tag("*", "*");
  private static final Tag ANY = new Tag("?", "?");

  private final String namespace;

  private record Tag(String name, String topic) {}

  /** The tags of one type, and the few that can take their place. */
  private record Group(Set<Tag> exact, Set<Tag> folded) {
    Group() {
      this(new LinkedHashSet<>(), new LinkedHashSet<>());
    }

    int saving() {
      return exact.size() - folded.size();
    }
  }

  /** Applications that share a CDN do not purge each other's pages. */
  CdnTags(String namespace) {
    this.namespace = namespace;
  }

  /** Returns what a page carries, which is no more than {@code max} tags if that is two or more. */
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
   * Returns at most {@code max} tags that drop all the pages that the purges do, and perhaps more.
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

  /** Turns a pattern into a purge of a tag, of everything or, as a {@code TYPE}, of a folder. */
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
      // A page whose tags are folded has lost its folders, but not its type.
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
