package dev.dollhouse.report;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import dev.dollhouse.engine.BlockSpec;
import dev.dollhouse.engine.Visit;
import dev.dollhouse.key.KeyWriter;
import dev.dollhouse.store.Entry;
import dev.dollhouse.store.Input;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that one request has met. Each is reported when it ends, so the inner ones come first.
 */
final class Trace {
  private static final int MAX_NODES = 500;

  final long number;
  final String url;

  /** Hashes of the URL with its query, and of who is asking. */
  final long address;

  final long user;
  final Multiset<BlockSpec> roundTrips = HashMultiset.create();

  private final Instant time;
  private final Deque<Placed> open = new ArrayDeque<>();
  private int nodes;
  private int omitted;

  private record Placed(int depth, RequestReport.Node node) {}

  /** The visit must be muted. */
  Trace(long number, Visit visit) {
    this.number = number;
    this.url = Ascii.truncate((String) requireNonNullElse(visit.value(Input.PATH), ""), 300, "…");
    this.address = hashOf(visit, visit.value(Input.URL));
    this.user = hashOf(visit, visit.user());
    this.time = Instant.ofEpochMilli(visit.engine().now());
  }

  private static long hashOf(Visit visit, @Nullable Object value) {
    var writer = new KeyWriter(visit.engine().shapes());
    return writer.value(value) ? Sample.hashOf(writer.identity()) : 0;
  }

  /** Takes a null reason for a hit. */
  void add(int depth, BlockSpec block, @Nullable Entry entry, @Nullable String reason, long nanos) {
    Deque<RequestReport.Node> children = new ArrayDeque<>();
    while (!open.isEmpty() && open.getLast().depth > depth) {
      children.addFirst(open.removeLast().node);
    }
    if (nodes++ >= MAX_NODES && children.isEmpty()) {
      omitted++;
      return;
    }
    // A block's own models come before its name among the tags.
    String first = entry == null ? "" : Iterables.getFirst(entry.stamp().tags(), "");
    String model = first.equalsIgnoreCase(block.name()) ? "" : first;
    open.add(
        new Placed(
            depth,
            new RequestReport.Node(
                block.name(),
                model,
                reason == null,
                Strings.nullToEmpty(reason),
                (double) nanos / 1e6,
                List.copyOf(children))));
  }

  RequestReport report() {
    return new RequestReport(time, url, open.stream().map(Placed::node).toList(), omitted);
  }
}
