package dev.dollhouse.internal.dev;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import dev.dollhouse.internal.block.BlockSpec;
import dev.dollhouse.internal.block.RequestLoads;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.KeyWriter;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.report.RequestReport;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that one request has met. Each is reported when it ends, so the inner ones come first.
 */
final class RequestTrace {
  private static final int MAX_NODES = 500;

  final long number;
  final String url;

  /** Hashes of the URL with its query, and of who is asking. */
  final long address;

  final long user;
  final Secrets secrets;

  private final Instant time;
  private final Deque<Placed> open = new ArrayDeque<>();
  private final Multiset<Asker> roundTrips = HashMultiset.create();
  private int nodes;
  private int omitted;
  private int statements;
  private long sqlNanos;

  /** Each block that it has met, and whether that was a hit every time. */
  final Map<BlockSpec, Boolean> hits = new LinkedHashMap<>();

  private record Asker(int depth, BlockSpec block) {}

  private record Placed(int depth, RequestReport.Node node) {}

  /** The request state must be muted. */
  RequestTrace(long number, RequestState state) {
    this.number = number;
    this.url = Ascii.truncate((String) requireNonNullElse(state.value(Input.PATH), ""), 300, "…");
    this.address = hashOf(state, state.value(Input.URL));
    Object currentUser = userOf(state);
    this.user = hashOf(state, currentUser);
    this.secrets = new Secrets(state, currentUser);
    this.time = Instant.ofEpochMilli(state.engine().now());
  }

  /** A resolver that throws fails only the blocks that ask for the user, as it does in prod. */
  private static @Nullable Object userOf(RequestState state) {
    try {
      return state.user();
    } catch (RuntimeException e) {
      return null;
    }
  }

  /**
   * Returns how many round trips the block has made inside the render around it. Those in different
   * renders could not have been one batch.
   */
  int countRoundTrip(int depth, BlockSpec block) {
    return roundTrips.add(new Asker(depth, block), 1) + 1;
  }

  private static long hashOf(RequestState state, @Nullable Object value) {
    var writer = new KeyWriter(state.engine().shapes());
    return writer.value(value) ? Sample.hashOf(writer.identity()) : 0;
  }

  /** Takes a null reason for a hit, and no time if nothing was rendered. */
  void add(int depth, BlockSpec block, @Nullable Entry entry, @Nullable String reason, long nanos) {
    hits.merge(block, reason == null, Boolean::logicalAnd);
    if (nanos > 0) {
      roundTrips.elementSet().removeIf(asker -> asker.depth > depth);
    }
    Deque<RequestReport.Node> children = new ArrayDeque<>();
    while (!open.isEmpty() && open.getLast().depth > depth) {
      children.addFirst(open.removeLast().node);
    }
    if (nodes++ >= MAX_NODES && children.isEmpty()) {
      omitted++;
      return;
    }
    String model = entry == null ? "" : modelOf(block, entry);
    open.add(
        new Placed(
            depth,
            new RequestReport.Node(
                block.name(),
                secrets.mask(model),
                reason == null,
                Strings.nullToEmpty(reason),
                reason == null ? 0 : (double) nanos / 1e6,
                List.copyOf(children))));
  }

  /** A block's own models come before its name among the tags, and a loop's item is the first. */
  private static String modelOf(BlockSpec block, Entry entry) {
    List<String> models =
        entry.stamp().tags().stream()
            .takeWhile(tag -> !tag.equalsIgnoreCase(block.name()))
            .distinct()
            .limit(2)
            .toList();
    return !block.isPage() && (block.loop() || models.size() == 1)
        ? Iterables.getFirst(models, "")
        : "";
  }

  void countSql(RequestLoads loads) {
    statements = loads.statements();
    sqlNanos = loads.nanos();
  }

  RequestReport report() {
    return new RequestReport(
        time,
        secrets.mask(url),
        open.stream().map(Placed::node).toList(),
        omitted,
        statements,
        (double) sqlNanos / 1e6);
  }
}
