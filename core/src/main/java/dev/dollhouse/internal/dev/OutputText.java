package dev.dollhouse.internal.dev;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.dollhouse.internal.store.Segment;
import java.util.List;
import java.util.TreeMap;

/** Writes an entry's output as one text, so that two renders can be compared. */
final class OutputText {
  private static final int CONTEXT = 30;
  private static final int MAX_SHOWN = 120;

  private OutputText() {}

  static String of(List<Segment> segments) {
    var text = new StringBuilder();
    for (Segment segment : segments) {
      if (segment instanceof Segment.Text plain) {
        text.append(plain.text());
      } else if (segment instanceof Segment.Bytes body) {
        text.append(body.etag());
      } else if (segment instanceof Segment.Hole hole) {
        text.append("[hole ")
            .append(hole.reference())
            .append(new TreeMap<>(hole.arguments()))
            .append(']');
      } else if (segment instanceof Segment.Slot slot) {
        text.append('[').append(slot.attribute()).append(']');
      } else if (segment instanceof Segment.Effect effect) {
        text.append('[')
            .append(effect.target().label())
            .append('=')
            .append(effect.value())
            .append(']');
      }
    }
    return text.toString();
  }

  /** Quotes both texts around the part in which they differ. */
  static String difference(String hit, String render) {
    int start = Strings.commonPrefix(hit, render).length();
    int end = Strings.commonSuffix(hit.substring(start), render.substring(start)).length();
    return "The hit has "
        + excerpt(hit, start, end)
        + " where a render gives "
        + excerpt(render, start, end)
        + '.';
  }

  private static String excerpt(String text, int start, int end) {
    String part =
        text.substring(
            Math.max(0, start - CONTEXT), Math.min(text.length(), text.length() - end + CONTEXT));
    return '“'
        + Ascii.truncate(CharMatcher.whitespace().collapseFrom(part, ' '), MAX_SHOWN, "…")
        + '”';
  }
}
