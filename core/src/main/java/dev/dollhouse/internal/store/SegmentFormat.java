package dev.dollhouse.internal.store;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.BiMap;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.primitives.ImmutableIntArray;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The bytes of segments in a shared store: a letter for the kind, then the fields in order. */
final class SegmentFormat {

  /** The kinds of input that an effect can set, by their stored byte. */
  private static final BiMap<Byte, Input.Kind> KINDS =
      ImmutableBiMap.of((byte) 0, Input.Kind.VARIABLE, (byte) 11, Input.Kind.REQUEST);

  private SegmentFormat() {}

  static void put(ByteArrayDataOutput out, Segment segment) {
    if (segment instanceof Segment.Text text) {
      out.writeByte('T');
      WireFormat.putText(out, text.text());
    } else if (segment instanceof Segment.Slot slot) {
      out.writeByte('S');
      WireFormat.putText(out, slot.attribute());
      WireFormat.putText(out, slot.getter());
      WireFormat.putAll(out, slot.escapes(), WireFormat::putText);
    } else if (segment instanceof Segment.Hole hole) {
      out.writeByte('H');
      WireFormat.putText(out, hole.reference());
      WireFormat.putCount(out, hole.arguments().size());
      hole.arguments()
          .forEach(
              (name, value) -> {
                WireFormat.putText(out, name);
                PlainValues.put(out, value);
              });
      WireFormat.putAll(out, hole.hidden(), WireFormat::putText);
    } else if (segment instanceof Segment.Effect effect) {
      out.writeByte('E');
      putInput(out, effect.target());
      PlainValues.put(out, effect.value());
    } else if (segment instanceof Segment.Head head) {
      out.writeByte('P');
      out.writeInt(head.status());
      PlainValues.put(out, head.contentType());
      PlainValues.put(out, head.locale());
      WireFormat.putAll(out, head.headers(), SegmentFormat::putHeader);
      out.writeLong(head.madeAt());
    } else if (segment instanceof Segment.Delivery delivery) {
      out.writeByte('D');
      WireFormat.putText(out, delivery.vary());
      out.writeBoolean(delivery.asText());
      out.writeBoolean(delivery.commits());
      WireFormat.putText(out, delivery.ending().name());
      out.writeBoolean(delivery.checksConditions());
      out.writeBoolean(delivery.hasVisitorsLocale());
    } else if (segment instanceof SlotPlaces places) {
      out.writeByte('L');
      WireFormat.putAll(out, places.offsets.asList(), WireFormat::putCount);
      WireFormat.putAll(out, places.slots.asList(), WireFormat::putCount);
      WireFormat.putCount(out, places.gzipRoom);
    } else if (segment instanceof Payload payload) {
      out.writeByte('V');
      putOptional(out, payload.bytes());
    } else {
      var body = (Segment.Bytes) segment;
      out.writeByte('B');
      WireFormat.putBytes(out, body.plain());
      putOptional(out, body.gzip());
      WireFormat.putText(out, body.etag());
    }
  }

  private static void putOptional(ByteArrayDataOutput out, byte @Nullable [] bytes) {
    out.writeBoolean(bytes != null);
    if (bytes != null) {
      WireFormat.putBytes(out, bytes);
    }
  }

  private static byte @Nullable [] optional(ByteBuffer in) {
    return in.get() == 0 ? null : WireFormat.bytes(in);
  }

  private static void putHeader(ByteArrayDataOutput out, Segment.Header header) {
    WireFormat.putText(out, header.name());
    out.writeBoolean(header.replaces());
    WireFormat.putAll(out, header.value(), SegmentFormat::put);
  }

  private static void putInput(ByteArrayDataOutput out, Input input) {
    out.writeByte(requireNonNull(KINDS.inverse().get(input.kind())));
    WireFormat.putText(out, input.name());
  }

  static Segment segment(ByteBuffer in) {
    byte kind = in.get();
    return switch (kind) {
      case 'H' -> hole(in);
      case 'E' -> new Segment.Effect(input(in), PlainValues.read(in));
      case 'P' ->
          new Segment.Head(
              in.getInt(),
              (String) PlainValues.read(in),
              (Locale) PlainValues.read(in),
              WireFormat.all(in, SegmentFormat::header),
              in.getLong());
      case 'D' ->
          new Segment.Delivery(
              WireFormat.text(in),
              in.get() != 0,
              in.get() != 0,
              Segment.Ending.valueOf(WireFormat.text(in)),
              in.get() != 0,
              in.get() != 0);
      case 'B' -> new Segment.Bytes(WireFormat.bytes(in), optional(in), WireFormat.text(in));
      case 'L' -> new SlotPlaces(numbers(in), numbers(in), WireFormat.number(in));
      case 'V' -> new Payload(optional(in));
      default -> inline(kind, in);
    };
  }

  private static ImmutableIntArray numbers(ByteBuffer in) {
    return ImmutableIntArray.copyOf(WireFormat.all(in, WireFormat::number));
  }

  /**
   * Reads a text or a slot. A header's value holds only these, so damaged bytes cannot nest without
   * end.
   */
  private static Segment inline(byte kind, ByteBuffer in) {
    return switch (kind) {
      case 'T' -> new Segment.Text(WireFormat.text(in));
      case 'S' ->
          new Segment.Slot(
              WireFormat.text(in), WireFormat.text(in), WireFormat.all(in, WireFormat::text));
      default -> throw new IllegalArgumentException("unknown segment");
    };
  }

  private static Segment hole(ByteBuffer in) {
    String reference = WireFormat.text(in);
    Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
    for (int left = WireFormat.count(in); left > 0; left--) {
      arguments.put(WireFormat.text(in), PlainValues.read(in));
    }
    return new Segment.Hole(reference, arguments, Set.copyOf(WireFormat.all(in, WireFormat::text)));
  }

  private static Segment.Header header(ByteBuffer in) {
    return new Segment.Header(
        WireFormat.text(in), in.get() != 0, WireFormat.all(in, part -> inline(part.get(), part)));
  }

  private static Input input(ByteBuffer in) {
    return new Input(requireNonNull(KINDS.get(in.get())), WireFormat.text(in));
  }
}
