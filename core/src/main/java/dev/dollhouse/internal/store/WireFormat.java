package dev.dollhouse.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.dollhouse.internal.purge.Purge;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Reads and writes the pieces that stored formats are made of: numbers, texts, lists and purges.
 * Reading throws if the bytes are damaged.
 */
public final class WireFormat {
  /** Stored bytes name a kind by its index here, so a new kind goes last. */
  private static final List<Purge.Kind> KINDS = List.of(Purge.Kind.values());

  private WireFormat() {}

  /** Returns a purge as a log keeps it. The first byte is never a letter. */
  public static byte[] bytesOf(Purge purge) {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    out.writeByte(KINDS.indexOf(purge.kind()));
    putText(out, purge.text());
    return out.toByteArray();
  }

  /**
   * Decodes a purge. Bytes that cannot be read may have named anything, so they count as a purge of
   * everything.
   */
  public static Purge purgeOf(byte[] bytes) {
    try {
      ByteBuffer in = ByteBuffer.wrap(bytes);
      var purge = new Purge(KINDS.get(in.get()), text(in));
      return in.hasRemaining() ? Purge.ALL : purge;
    } catch (RuntimeException e) {
      return Purge.ALL;
    }
  }

  /**
   * Encodes a text so that {@link #textOf} returns exactly the same chars, even half a surrogate
   * pair.
   */
  public static byte[] bytesOf(String text) {
    ByteArrayDataOutput out = ByteStreams.newDataOutput(text.length() + 8);
    putText(out, text);
    return out.toByteArray();
  }

  public static String textOf(byte[] bytes) {
    return text(ByteBuffer.wrap(bytes));
  }

  /** Writes a number that is not negative, seven bits a byte. */
  static void putCount(ByteArrayDataOutput out, int count) {
    int rest = count;
    for (; rest >= 0x80; rest >>>= 7) {
      out.writeByte(rest | 0x80);
    }
    out.writeByte(rest);
  }

  static int number(ByteBuffer in) {
    int number = 0;
    for (int shift = 0; shift < 32; shift += 7) {
      byte next = in.get();
      number |= (next & 0x7F) << shift;
      if (next >= 0) {
        return number;
      }
    }
    throw new BufferUnderflowException();
  }

  /**
   * Reads the length of a list or array. It throws if fewer bytes than that remain, so that damaged
   * bytes cannot cause a huge allocation.
   */
  static int count(ByteBuffer in) {
    return Objects.checkIndex(number(in), in.remaining() + 1);
  }

  static void putBytes(ByteArrayDataOutput out, byte[] bytes) {
    putCount(out, bytes.length);
    out.write(bytes);
  }

  static byte[] bytes(ByteBuffer in) {
    byte[] bytes = new byte[count(in)];
    in.get(bytes);
    return bytes;
  }

  /** Writes UTF-8, or the chars themselves if half a surrogate pair would be lost that way. */
  static void putText(ByteArrayDataOutput out, String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    if (new String(utf8, UTF_8).equals(text)) {
      putCount(out, utf8.length << 1);
      out.write(utf8);
    } else {
      putCount(out, text.length() << 2 | 1);
      out.writeChars(text);
    }
  }

  static String text(ByteBuffer in) {
    int header = number(in);
    int length = header >>> 1;
    int start = in.position();
    in.position(start + length);
    return (header & 1) == 0
        ? new String(in.array(), in.arrayOffset() + start, length, UTF_8)
        : in.slice(start, length).asCharBuffer().toString();
  }

  static <T> void putAll(
      ByteArrayDataOutput out, Collection<T> items, BiConsumer<ByteArrayDataOutput, T> put) {
    putCount(out, items.size());
    items.forEach(item -> put.accept(out, item));
  }

  static <T> List<T> all(ByteBuffer in, Function<ByteBuffer, T> read) {
    int count = count(in);
    if (count < 2) {
      return count == 0 ? List.of() : List.of(read.apply(in));
    }
    List<T> items = new ArrayList<>(Math.min(count, 64));
    for (int i = 0; i < count; i++) {
      items.add(read.apply(in));
    }
    return List.copyOf(items);
  }
}
