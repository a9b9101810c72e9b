package dev.dollhouse.internal.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.ImmutableIntArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where the slots for tokens are in a page's body. It also keeps a {@link GzipTemplate} for each
 * set of token lengths that it has seen lately. Thread-safe.
 */
public final class SlotPlaces implements Segment {
  private static final int MAX_TEMPLATES = 16;

  /** The offset of each place in the body without its tokens, in ascending order. */
  final ImmutableIntArray offsets;

  /** The slot at each place. Slots are numbered in the order in which they first occur. */
  final ImmutableIntArray slots;

  /** The memory set aside for the templates, or zero if the body may not be compressed. */
  final int gzipRoom;

  private final int slotCount;

  /** The newest comes first. They are not written to a shared store. */
  private volatile List<GzipTemplate> templates = List.of();

  public SlotPlaces(ImmutableIntArray offsets, ImmutableIntArray slots, int gzipRoom) {
    checkArgument(offsets.length() == slots.length() && gzipRoom >= 0);
    this.offsets = offsets;
    this.slots = slots;
    this.gzipRoom = gzipRoom;
    this.slotCount = slots.stream().max().orElse(-1) + 1;
  }

  /**
   * Returns the body for one request.
   *
   * @param text the body without its tokens
   * @param valueOf gives a slot's token by the slot's number, with one char for each byte
   */
  public FilledBody fill(byte[] text, IntFunction<String> valueOf) {
    byte[][] tokens = new byte[slotCount][];
    boolean stable = true;
    for (int slot = 0; slot < slotCount; slot++) {
      String value = valueOf.apply(slot);
      tokens[slot] = value.getBytes(ISO_8859_1);
      stable &= slots.length() == slotCount || value.equals(valueOf.apply(slot));
    }
    if (stable) {
      return new FilledBody(text, offsets, slots, tokens);
    }
    // A getter gives a new token on each call, so each place has its own.
    int[] own = new int[slots.length()];
    Arrays.setAll(own, place -> place);
    tokens = new byte[own.length][];
    Arrays.setAll(tokens, place -> valueOf.apply(slots.get(place)).getBytes(ISO_8859_1));
    return new FilledBody(text, offsets, ImmutableIntArray.copyOf(own), tokens);
  }

  public boolean isCompressible() {
    return gzipRoom > 0;
  }

  /** Compresses a body from {@link #fill}. Returns null if a token is too long for that. */
  public byte @Nullable [] gzip(FilledBody body) {
    for (GzipTemplate known : templates) {
      if (known.fits(body)) {
        return known.gzip(body);
      }
    }
    GzipTemplate template = GzipTemplate.of(body);
    if (template == null) {
      return null;
    }
    keep(template);
    return template.gzip(body);
  }

  private synchronized void keep(GzipTemplate newest) {
    List<GzipTemplate> kept = new ArrayList<>(templates);
    kept.removeIf(newest::hasLengthsOf);
    if (newest.weight() <= gzipRoom) {
      kept.add(0, newest);
    }
    while (kept.size() > MAX_TEMPLATES || weightOf(kept) > gzipRoom) {
      kept.remove(kept.size() - 1);
    }
    templates = List.copyOf(kept);
  }

  private static int weightOf(List<GzipTemplate> templates) {
    return templates.stream().mapToInt(GzipTemplate::weight).sum();
  }

  /** Returns the bytes that the templates take, which is at most {@link #gzipRoom}. */
  int gzipWeight() {
    return weightOf(templates);
  }

  @Override
  public int weight() {
    return 160 + 2 * Integer.BYTES * offsets.length() + gzipRoom;
  }
}
