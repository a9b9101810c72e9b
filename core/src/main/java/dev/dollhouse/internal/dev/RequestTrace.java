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
  final String path;

  /** A hash of the URL with its query. */
  final long urlHash;

  final long userHash;
  final Secrets secrets;

  private final Instant time;
  private final Deque<NodeAtDepth> open = new ArrayDeque<>();
  private final Multiset<BlockAtDepth> roundTrips = HashMultiset.create();
  private int nodes;
  private int omitted;
  private int statements;
  private long sqlNanos;

  /** Each block that the request has met, and whether it was a hit every time. */
  final Map<BlockSpec, Boolean> hits = new LinkedHashMap<>();

  private record BlockAtDepth(int depth, BlockSpec block) {}

  private record NodeAtDepth(int depth, RequestReport.Node node) {}

  /** The request state must be muted. */
  RequestTrace(long number, RequestState state) {
    this.number = number;
    this.path = Ascii.truncate((String) requireNonNullElse(state.value(Input.PATH), ""), 300, "…");
    this.urlHash = hashOf(state, state.value(Input.URL));
    Object currentUser = userOf(state);
    this.userHash = hashOf(state, currentUser);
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
   * Counts a round trip, and returns how many the block has made inside the render around it. Round
   * trips in different renders are counted apart, since they could not have been one batch.
   */
  int countRoundTrip(int depth, BlockSpec block) {
    return roundTrips.add(new BlockAtDepth(depth, block), 1) + 1;
  }

  private static long hashOf(RequestState state, @Nullable Object value) {
    var writer = new KeyWriter(state.engine().shapes());
    return writer.value(value) ? PartSample.hashOf(writer.identity()) : 0;
  }

  /**
   * Adds a block that has ended. The deeper blocks added since become its children.
   *
   * @param reason why it missed, already masked, or null for a hit
   * @param nanos how long it rendered, or zero if it did not
   */
  void add(int depth, BlockSpec block, @Nullable Entry entry, @Nullable String reason, long nanos) {
    hits.merge(block, reason == null, Boolean::logicalAnd);
    if (nanos > 0) {
      roundTrips.elementSet().removeIf(each -> each.depth > depth);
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
        new NodeAtDepth(
            depth,
            new RequestReport.Node(
                block.name(),
                secrets.mask(model),
                reason == null,
                Strings.nullToEmpty(reason),
                reason == null ? 0 : (double) nanos / 1e6,
                List.copyOf(children))));
  }

  /**
   * Returns the tag of a loop's item or of a block's only model, or else an empty text. An entry's
   * tags list its models first, and then the block's name.
   */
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
        secrets.mask(path),
        open.stream().map(NodeAtDepth::node).toList(),
        omitted,
        statements,
        (double) sqlNanos / 1e6);
  }
}
