package dev.dollhouse.internal.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.hash.Hashing;
import com.google.common.primitives.ImmutableIntArray;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.block.Tokens;
import dev.dollhouse.internal.store.FilledBody;
import dev.dollhouse.internal.store.Segment;
import dev.dollhouse.internal.store.SlotPlaces;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A stored page's body, with one request's tokens filled in. Its first segment is the {@link
 * Segment.Bytes}. If the page has tokens, the {@link SlotPlaces} follow, and then each slot once.
 */
final class StoredBody {
  /**
   * A version that is in every page's key. Change it when the segments' layout changes, so that
   * older entries are misses.
   */
  static final String LAYOUT = "2";

  private static final int MIN_COMPRESSED_BYTES = 256;
  private static final Pattern COMPRESSIBLE =
      Pattern.compile("(?i)text/.*|[^;]*(json|xml|javascript).*");

  /** Headers that describe the exact bytes. A page with one of them is not compressed. */
  private static final List<String> OF_BYTES =
      List.of("Content-Encoding", "Content-Digest", "Repr-Digest", "Digest", "Content-MD5");

  /** Memory for a page's gzip templates, in addition to as many bytes as its text has. */
  private static final int SPARE_GZIP_ROOM = 1024;

  private final Segment.Bytes bytes;

  /** Both are null unless the page has tokens. */
  private final @Nullable SlotPlaces places;

  private final @Nullable FilledBody filled;

  /** Takes a list that starts with the body's segments, and fills in the request's tokens. */
  StoredBody(RequestState state, List<Segment> segments) {
    bytes = (Segment.Bytes) segments.get(0);
    places = segments.size() > 1 && segments.get(1) instanceof SlotPlaces own ? own : null;
    filled =
        places == null
            ? null
            : places.fill(
                bytes.plain(), slot -> Tokens.textOf(state, (Segment.Slot) segments.get(2 + slot)));
  }

  /** Returns the segments of a page that was given no token, compressing it once. */
  static List<Segment> segmentsOf(byte[] plain, HttpServletResponse response) throws IOException {
    byte[] gzip = null;
    if (isCompressible(plain, response)) {
      var packed = new ByteArrayOutputStream(plain.length / 4);
      try (var out = new GZIPOutputStream(packed)) {
        out.write(plain);
      }
      gzip = packed.toByteArray();
    }
    return List.of(bytesOf(plain, gzip));
  }

  /**
   * Returns the segments of a page that was given a token.
   *
   * @param pieces its slots and texts, where each char of a text is one byte
   */
  static List<Segment> segmentsOf(List<Segment> pieces, HttpServletResponse response) {
    var text = new StringBuilder();
    var offsets = ImmutableIntArray.builder();
    var slots = ImmutableIntArray.builder();
    Map<Segment, Integer> numbers = new LinkedHashMap<>();
    for (Segment piece : pieces) {
      if (piece instanceof Segment.Text plain) {
        text.append(plain.text());
      } else if (piece instanceof Segment.Slot) {
        offsets.add(text.length());
        slots.add(numbers.computeIfAbsent(piece, unused -> numbers.size()));
      }
    }
    byte[] plain = text.toString().getBytes(ISO_8859_1);
    int room = isCompressible(plain, response) ? plain.length + SPARE_GZIP_ROOM : 0;
    return ImmutableList.<Segment>builder()
        .add(bytesOf(plain, null))
        .add(new SlotPlaces(offsets.build().trimmed(), slots.build().trimmed(), room))
        .addAll(numbers.keySet())
        .build();
  }

  private static Segment.Bytes bytesOf(byte[] plain, byte @Nullable [] gzip) {
    return new Segment.Bytes(
        plain, gzip, Hashing.sha256().hashBytes(plain).toString().substring(0, 32));
  }

  private static boolean isCompressible(byte[] plain, HttpServletResponse response) {
    return plain.length >= MIN_COMPRESSED_BYTES
        && COMPRESSIBLE.matcher(requireNonNullElse(response.getContentType(), "")).matches()
        && OF_BYTES.stream().noneMatch(response::containsHeader)
        && !Directives.of(response.getHeaders("Cache-Control")).has("no-transform");
  }

  /** Tells whether the page has a token, in its body or only in a header. */
  boolean hasTokens() {
    return places != null;
  }

  /** Returns a hash of the body without its tokens. */
  String digest() {
    return bytes.etag();
  }

  byte[] plain() {
    return filled == null ? bytes.plain() : filled.plain();
  }

  boolean isCompressible() {
    return places == null ? bytes.gzip() != null : places.isCompressible();
  }

  /** Returns the gzip form of a body that is compressible, or null if a token is too long. */
  byte @Nullable [] gzip() {
    return places == null ? bytes.gzip() : places.gzip(requireNonNull(filled));
  }
}
