package dev.dollhouse.internal.value;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Admission;
import dev.dollhouse.internal.block.BlockRender;
import dev.dollhouse.internal.block.ContextKey;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.LoaderResult;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.KeyWriter;
import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.purge.Tags;
import dev.dollhouse.internal.store.Budget;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Lifetime;
import dev.dollhouse.internal.store.Payload;
import dev.dollhouse.internal.store.Store.Address;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the keys and entries of one value cache, and reads and writes them in the store.
 *
 * <p>A value has two tags of its own. The application purges {@code name/key}. A load that finds
 * new bytes purges {@code name/key#changed}, to drop the old copies and what was rendered from
 * them. That load then stamps its entry with a log position after its own purge, or the entry would
 * be dropped too.
 *
 * <p>With one tag for both, the load could not tell its own purge from one that the application
 * made meanwhile, and would keep an outdated value.
 */
final class ValueEntries {
  private static final String CHANGED = "#changed";

  /** Why a value is stored. */
  enum Reason {
    /** It was missing or past its TTL. */
    EXPIRED,
    /** The application asked for a refresh. */
    ASKED,
    /** The application gave it, and its older copies are purged. */
    GIVEN
  }

  private final Engine engine;
  private final ValueSpec spec;
  private final String label;
  private final Key id;
  private final Admission admission;

  ValueEntries(Engine engine, ValueSpec spec, String format, Admission admission) {
    this.engine = engine;
    this.spec = spec;
    this.label = Entry.label("value/" + spec.name());
    this.admission = admission;
    this.id = Key.digestOf(List.of("value", engine.settings().namespace(), spec.name(), format));
  }

  static Payload payloadOf(Entry entry) {
    return (Payload) entry.segments().get(0);
  }

  /** Returns null if this call cannot use the cache. */
  <K extends @Nullable Object> @Nullable ValueKey<K> keyOf(K key, @Nullable RequestState state) {
    if (!engine.isOn() || (state != null && state.isBypassed())) {
      return null;
    } else if (state == null || state.engine() != engine) {
      engine.purging().fireDue();
    }
    var writer = new KeyWriter(engine.shapes());
    writer.key(id);
    if (!writer.namedValue(key)) {
      warn(
          "its key ("
              + requireNonNull(key).getClass().getName()
              + ") has no cache key. Use text, a number, a record or a saved model.");
      return null;
    } else if (!engine.settings().partsForAll().isEmpty()
        && !writer.value(LoaderResult.partsForAll(engine, state))) {
      warn(
          "a part that is in every key has no cache key. Have it return text, a number or a model.");
      return null;
    }
    ContextKey context = context(state);
    if (context == null) {
      return null;
    } else if (!context.tenancy().isEmpty()) {
      writer.value(List.of("tenancy", context.tenancy()));
    }
    boolean hasTenant = !engine.settings().partsForAll().isEmpty() || !context.tenancy().isEmpty();
    Key ofTenant = hasTenant ? writer.identity() : null;
    if (!context.threadLocals().isEmpty()) {
      writer.value(List.of("thread-locals", context.threadLocals()));
    }
    return new ValueKey<>(key, new Address(writer.identity(), writer.version()), context, ofTenant);
  }

  /** Returns what this thread's context adds to a key, or null if it has none. */
  @Nullable ContextKey context(@Nullable RequestState state) {
    return ContextKey.of(engine, state, !spec.shared());
  }

  String tagOf(@Nullable Object key) {
    return Tags.normalize(spec.name() + '/' + ModelTags.nameOf(engine.shapes(), key));
  }

  /**
   * Returns the {@code #changed} tag of a key for one tenant. One tenant's change must not purge
   * the others' last good values.
   */
  private String changedTagOf(ValueKey<?> key) {
    return tagOf(key.key()) + CHANGED + (key.tenant() == null ? "" : key.tenant());
  }

  /**
   * Like {@link #changedTagOf}, for one set of thread-local values. A thread-local may hold a
   * tenant too, so reloading an expired copy purges only that copy.
   */
  private String ownChangedTagOf(ValueKey<?> key) {
    String threadLocals = key.context().threadLocals();
    return changedTagOf(key) + (threadLocals.isEmpty() ? "" : '#' + threadLocals);
  }

  /** Returns the tags that follow from the key alone, before the value is known. */
  List<String> tagsOf(ValueKey<?> key) {
    Set<String> tags = new LinkedHashSet<>(spec.tags());
    Collections.addAll(
        tags, spec.name(), tagOf(key.key()), changedTagOf(key), ownChangedTagOf(key));
    new ModelTags(engine.shapes(), tags).collect(key.key());
    return List.copyOf(tags);
  }

  void warn(String causeAndFix) {
    engine.warn("A value of " + spec.name() + " is not cached because " + causeAndFix);
  }

  boolean holds(Entry entry) {
    return engine.replica().holds(entry.stamp());
  }

  /** Returns the entry that this process holds, which may be past its TTL. */
  @Nullable Entry near(Address address) {
    return near(address, engine.now());
  }

  @Nullable Entry near(Address address, long now) {
    Entry entry = engine.store().getLocal(address.key(), now);
    return entry != null && entry.version().equals(address.version()) && holds(entry)
        ? entry
        : null;
  }

  /** Returns the entries that other nodes have and that last longer than this process's own. */
  Map<Address, Entry> fetch(List<Address> addresses, @Nullable RequestState state) {
    if (!engine.isSharing()) {
      return Map.of();
    }
    long now = engine.now();
    List<Address> wanted =
        addresses.stream().filter(address -> freshUntil(near(address)) <= now).toList();
    @Nullable Entry[] entries =
        engine.store().getRemote(label, wanted, now, state == null ? new Budget() : state.budget());
    Map<Address, Entry> found = new HashMap<>();
    for (int i = 0; i < entries.length; i++) {
      Entry entry = entries[i];
      if (entry != null && holds(entry) && freshUntil(entry) > freshUntil(near(wanted.get(i)))) {
        admission.keepFetched(entry, now);
        found.put(wanted.get(i), entry);
      }
    }
    return found;
  }

  private static long freshUntil(@Nullable Entry entry) {
    return entry == null ? Long.MIN_VALUE : entry.lifetime().freshUntil();
  }

  /**
   * Makes the entry of a value, and stores it unless a purge has overtaken it or it is too large.
   *
   * @param start where the log stood before the value was loaded
   */
  @CanIgnoreReturnValue
  Entry store(
      ValueKey<?> key, Payload payload, LoaderResult<?> result, Stamp start, Reason reason) {
    Address address = key.address();
    // An explicit refresh, as from a scheduled job, must also purge the copies of callers that have
    // other thread-local values.
    String changed = reason == Reason.ASKED ? changedTagOf(key) : ownChangedTagOf(key);
    Set<String> tags = new LinkedHashSet<>(result.tags());
    tags.addAll(tagsOf(key));
    new ModelTags(engine.shapes(), tags).collect(result.value());
    long began = Math.min(start.began(), result.began());
    var withoutChanges = new Stamp(start.position(), Sets.difference(tags, Set.of(changed)), began);
    var stamp = new Stamp(start.position(), tags, began);
    // Register the tables and types that the value read, while the stamp still has its first
    // position. A later position would hide a write that was not purged because nothing was known
    // to read it.
    engine.usage().add(stamp);
    if (isChange(address, payload, stamp, reason)
        && engine.purging().announce(Purge.tag(changed))) {
      Position after = engine.replica().position();
      stamp = engine.replica().holds(withoutChanges) ? new Stamp(after, tags, began) : stamp;
    }
    long now = engine.now();
    Lifetime lifetime =
        Lifetime.of(
            Math.min(now + spec.ttl().toMillis(), result.freshUntil()),
            spec.staleMillis(),
            result.deadline());
    var entry =
        new Entry(
            label,
            address.key(),
            address.version(),
            List.of(payload),
            false,
            Map.of(),
            stamp,
            lifetime,
            admission.entries);
    byte[] bytes = payload.bytes();
    if ((bytes != null && bytes.length > BlockRender.MAX_ENTRY_BYTES)
        || tags.size() > BlockRender.MAX_TAGS) {
      warn(
          "it is over 8 MB or has over 50,000 tags, which are the limits. Cache its parts instead.");
    } else if (engine.isOn()
        && (reason != Reason.EXPIRED || admission.admits(entry, RequestState.current()))) {
      engine.put(entry, admission.shares(entry));
    }
    return entry;
  }

  /**
   * Tells whether older copies may have other bytes, and so must be purged. If an expired value is
   * gone altogether, the entries that used it have expired too.
   */
  private boolean isChange(Address address, Payload payload, Stamp stamp, Reason reason) {
    Entry last = near(address);
    boolean same = last != null && Arrays.equals(payloadOf(last).bytes(), payload.bytes());
    return switch (reason) {
      case EXPIRED -> last != null && !same && engine.replica().holds(stamp);
      case ASKED -> !same;
      case GIVEN -> false;
    };
  }
}
