package dev.dollhouse.internal.store;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.purge.Stamp;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One stored render or value.
 *
 * @param block the {@link #label} of its block
 * @param key what it is stored under: the values that were read, and the models' identities
 * @param version the versions of the models in the key. They are kept apart from the key, so that a
 *     model's new entry replaces its old one.
 * @param hasLinks whether it holds links, which some visitors get with a session id in them
 * @param templates the digest of each template that it included
 * @param share the share of this process's memory that it counts against, or null if that is not
 *     known yet
 */
public record Entry(
    String block,
    Key key,
    Key version,
    List<Segment> segments,
    boolean hasLinks,
    Map<String, String> templates,
    Stamp stamp,
    Lifetime lifetime,
    @Nullable Share share) {

  public Entry(
      String block,
      Key key,
      Key version,
      List<Segment> segments,
      boolean hasLinks,
      Map<String, String> templates,
      Stamp stamp,
      Lifetime lifetime) {
    this(block, key, version, segments, hasLinks, templates, stamp, lifetime, null);
  }

  public Entry countedIn(Share owner) {
    return new Entry(block, key, version, segments, hasLinks, templates, stamp, lifetime, owner);
  }

  /** Returns a block's name in a form that is safe in any store's keys and columns. */
  public static String label(String name) {
    return Ascii.truncate(name.replaceAll("[^\\w./-]+", "-"), 100, "");
  }

  /** Like {@link #label}, for a name that a user gives. */
  public static String checkedLabel(String name) {
    checkArgument(!name.isBlank(), "The block's name is blank. Give one that the audit shows.");
    return label(name.strip());
  }

  /** Returns roughly how many bytes of memory it takes, with its key. */
  public int weight() {
    long bytes = 400L + key.weight() + version.weight() + 64L * templates.size();
    for (int i = 0; i < segments.size(); i++) {
      bytes += segments.get(i).weight();
    }
    for (int i = 0; i < stamp.tags().size(); i++) {
      bytes += 48 + stamp.tags().get(i).length();
    }
    return Ints.saturatedCast(bytes);
  }
}
