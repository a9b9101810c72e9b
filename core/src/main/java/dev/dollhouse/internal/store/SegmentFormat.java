package dev.dollhouse.internal.store;

import com.google.common.io.ByteArrayDataOutput;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Segments as bytes: a letter for the kind, then the fields in order. */
final class SegmentFormat {
  /** Stored bytes name a kind by its place here, so a new one goes last. */
  private static final List<Input.Kind> KINDS = List.of(Input.Kind.values());

  private SegmentFormat() {}

  static void put(ByteArrayDataOutput out, Segment segment) {
    if (segment instanceof Segment.Text text) {
      out.writeByte('T');
      Wire.putText(out, text.text());
    } else if (segment instanceof Segment.Slot slot) {
      out.writeByte('S');
      Wire.putText(out, slot.attribute());
      Wire.putText(out, slot.getter());
      Wire.putAll(out, slot.escapes(), Wire::putText);
    } else if (segment instanceof Segment.Hole hole) {
      out.writeByte('H');
      Wire.putText(out, hole.reference());
      Wire.putCount(out, hole.arguments().size());
      hole.arguments()
          .forEach(
              (name, value) -> {
                Wire.putText(out, name);
                PlainValues.put(out, value);
              });
      Wire.putAll(out, hole.hidden(), Wire::putText);
    } else if (segment instanceof Segment.Effect effect) {
      out.writeByte('E');
      putInput(out, effect.target());
      PlainValues.put(out, effect.value());
    } else if (segment instanceof Segment.Head head) {
      out.writeByte('P');
      out.writeInt(head.status());
      PlainValues.put(out, head.contentType());
      PlainValues.put(out, head.locale());
      Wire.putAll(out, head.headers(), SegmentFormat::putHeader);
      out.writeLong(head.madeAt());
    } else if (segment instanceof Payload payload) {
      out.writeByte('V');
      putOptional(out, payload.bytes());
    } else {
      var body = (Segment.Bytes) segment;
      out.writeByte('B');
      Wire.putBytes(out, body.plain());
      putOptional(out, body.gzip());
      Wire.putText(out, body.etag());
    }
  }

  private static void putOptional(ByteArrayDataOutput out, byte @Nullable [] bytes) {
    out.writeBoolean(bytes != null);
    if (bytes != null) {
      Wire.putBytes(out, bytes);
    }
  }

  private static byte @Nullable [] optional(ByteBuffer in) {
    return in.get() == 0 ? null : Wire.bytes(in);
  }

  private static void putHeader(ByteArrayDataOutput out, Segment.Header header) {
    Wire.putText(out, header.name());
    out.writeBoolean(header.replaces());
    Wire.putAll(out, header.value(), SegmentFormat::put);
  }

  static void putInput(ByteArrayDataOutput out, Input input) {
    out.writeByte(KINDS.indexOf(input.kind()));
    Wire.putText(out, input.name());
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
              Wire.all(in, SegmentFormat::header),
              in.getLong());
      case 'B' -> new Segment.Bytes(Wire.bytes(in), optional(in), Wire.text(in));
      case 'V' -> new Payload(optional(in));
      default -> inline(kind, in);
    };
  }

  /** Reads one of the segments that a header may hold, which hold no others. */
  private static Segment inline(byte kind, ByteBuffer in) {
    return switch (kind) {
      case 'T' -> new Segment.Text(Wire.text(in));
      case 'S' -> new Segment.Slot(Wire.text(in), Wire.text(in), Wire.all(in, Wire::text));
      default -> throw new IllegalArgumentException("unknown segment");
    };
  }

  private static Segment hole(ByteBuffer in) {
    String reference = Wire.text(in);
    Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
    for (int left = Wire.count(in); left > 0; left--) {
      arguments.put(Wire.text(in), PlainValues.read(in));
    }
    return new Segment.Hole(reference, arguments, Set.copyOf(Wire.all(in, Wire::text)));
  }

  private static Segment.Header header(ByteBuffer in) {
    return new Segment.Header(
        Wire.text(in), in.get() != 0, Wire.all(in, part -> inline(part.get(), part)));
  }

  static Input input(ByteBuffer in) {
    return new Input(KINDS.get(in.get()), Wire.text(in));
  }
}
