package dev.dollhouse.internal.read;

import dev.dollhouse.internal.key.BoundedMap;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.store.ObjectFormat;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reads of one block as the nodes share them: the content of a {@link ReadTree}, as plain data.
 * It keeps the latest items that fit in {@link #MAX_BYTES}. Immutable.
 */
public final class PublishedReads {
  private static final int MAX_BYTES = 512 << 10;
  public static final PublishedReads EMPTY = new PublishedReads(List.of());

  private static final int MAX_OPERATIONS = 1000;

  /** The oldest first. */
  final List<Way> ways;

  private final Map<Object, Item> items = new LinkedHashMap<>();
  private final boolean hasChoices;

  /** The operations that have been restored, by their bytes and the class that they are done to. */
  private final BoundedMap<List<Object>, Operation> operations = new BoundedMap<>(MAX_OPERATIONS);

  /** One piece of knowledge from a render. It replaces any earlier item with the same id. */
  public sealed interface Item {
    Object id();

    /** Returns when no entry needs it any more, in milliseconds since the epoch. */
    long until();
  }

  /** All the steps of a render, by their digest. */
  record Way(String id, List<PublishedStep> steps, long until) implements Item {}

  /** Which read a render made after a {@link Fingerprint}, at a position where the ways differ. */
  record Choice(Long id, long readHash, long until) implements Item {}

  /** A call that a render made after a fingerprint. */
  record Call(Long id, long until) implements Item {}

  /**
   * A call that a render made after a hidden test. A lookup may repeat it only while that render's
   * entry is valid.
   */
  record EntryCall(Long id, Position position, List<String> tags, long until) implements Item {}

  /** Something else that a node must know of the block, as plain data. */
  public record Fact(Object id, long until) implements Item {}

  private PublishedReads(Collection<Item> oldestFirst) {
    for (Item item : oldestFirst) {
      items.remove(item.id());
      items.put(item.id(), item);
    }
    this.ways = all(Way.class).toList();
    this.hasChoices = all(Choice.class).findAny().isPresent();
  }

  /** Throws if the bytes are not from {@link #encode}. */
  public static PublishedReads decode(ByteBuffer bytes) {
    var items = (List<?>) ObjectFormat.decode(bytes, UnaryOperator.identity());
    return new PublishedReads(items.stream().map(Item.class::cast).toList());
  }

  /** Returns these and more items, without the expired ones. */
  public PublishedReads with(Collection<Item> more, long now) {
    return new PublishedReads(
        Stream.concat(all(Item.class), more.stream()).filter(item -> item.until() > now).toList());
  }

  /** Returns when the last item expires. */
  public long until() {
    return all(Item.class).mapToLong(Item::until).max().orElse(0);
  }

  /** Leaves out the oldest items, if all do not fit. */
  public byte[] encode() {
    for (List<Item> kept = all(Item.class).toList();
        ;
        kept = kept.subList(1 + kept.size() / 4, kept.size())) {
      byte[] bytes = ObjectFormat.encode(kept, UnaryOperator.identity());
      if (bytes.length <= MAX_BYTES) {
        return bytes;
      }
    }
  }

  public <T extends Item> Stream<T> all(Class<T> kind) {
    return items.values().stream().filter(kind::isInstance).map(kind::cast);
  }

  public @Nullable Item get(Object id) {
    return items.get(id);
  }

  public boolean isEmpty() {
    return ways.isEmpty();
  }

  /** Tells whether outcomes alone are too little to choose between some of the ways. */
  public boolean hasChoices() {
    return hasChoices;
  }

  Operation operationOf(PublishedStep step, Portable.Place place) {
    Object target = place.target();
    Object type =
        target == null ? Void.class : target instanceof Class ? target : target.getClass();
    return operations.get(List.of(step.operation(), type), unused -> step.restore(place));
  }
}
