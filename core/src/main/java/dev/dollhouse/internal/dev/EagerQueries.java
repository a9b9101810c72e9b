package dev.dollhouse.internal.dev;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.dollhouse.internal.finding.FindingKind;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.report.Finding;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the controllers' queries whose results only cached blocks use. */
final class EagerQueries {
  private static final int MAX_FINDINGS = 200;

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  /** The classes of libraries, which cannot be controllers and so are not analysed. */
  private static final Pattern LIBRARY =
      Pattern.compile(
          "(org\\.(springframework\\.(?!samples)|apache|eclipse|hibernate|thymeleaf|jooq|mybatis)"
              + "|jakarta\\.|com\\.zaxxer\\.|dev\\.dollhouse\\.(internal|servlet|sql|hibernate)\\.).*");

  private final Cache<List<Object>, Optional<ModelCall>> calls =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(10_000).build();

  /** This and {@link #needed} are guarded by the {@link DevModeTracker}'s lock. */
  private final Map<ModelCall, Finding> findings = new LinkedHashMap<>();

  private final Set<ModelCall> needed = new HashSet<>();

  /**
   * Returns the outermost call on this thread's stack whose result goes only into the model, or
   * null if there is none.
   */
  @Nullable ModelCall callOnStack() {
    List<StackFrame> frames = STACK.walk(Stream::toList);
    for (int i = frames.size() - 1; i > 0; i--) {
      StackFrame frame = frames.get(i);
      String callee = frames.get(i - 1).getMethodName();
      if (!Shapes.isJdk(frame.getDeclaringClass())
          && !LIBRARY.matcher(frame.getClassName()).matches()) {
        Optional<ModelCall> call =
            calls.get(
                List.of(
                    frame.getDeclaringClass(),
                    frame.getMethodName() + frame.getDescriptor(),
                    frame.getByteCodeIndex()),
                unused -> Optional.ofNullable(ResultFlow.of(frame, callee)));
        if (call.isPresent()) {
          return call.get();
        }
      }
    }
    return null;
  }

  /**
   * Looks at a request that has ended, and returns the new findings.
   *
   * @param hits the blocks that it met, and whether each was a hit every time
   */
  List<Finding> newFindings(RequestQueries request, Map<BlockHistory, Boolean> hits) {
    List<Finding> found = new ArrayList<>();
    for (ModelCall call : request.calls.elementSet()) {
      String attribute = call.attribute();
      List<BlockHistory> readers =
          hits.keySet().stream().filter(block -> block.reads(attribute)).toList();
      if (request.needs(call)
          || readers.stream()
              .anyMatch(block -> block.spec.isPage() || block.narrowed || block.binds(attribute))) {
        // A request in which no block read the attribute proves nothing. It may have bypassed the
        // cache, as a POST does.
        if (!readers.isEmpty()) {
          needed.add(call);
          findings.remove(call);
        }
      } else if (!readers.isEmpty()
          && readers.stream().allMatch(block -> Boolean.TRUE.equals(hits.get(block)))
          && !needed.contains(call)
          && !findings.containsKey(call)
          && findings.size() < MAX_FINDINGS) {
        Finding finding = findingOf(call, request.calls.count(call), readers);
        findings.put(call, finding);
        found.add(finding);
      }
    }
    return found;
  }

  private static Finding findingOf(ModelCall call, int statements, List<BlockHistory> readers) {
    return new Finding(
        FindingKind.EAGER_QUERY.id(),
        call.place(),
        readers.get(0).spec.name(),
        "`"
            + call.source()
            + "` ran "
            + (statements == 1 ? "a SQL statement" : statements + " SQL statements")
            + " for `"
            + call.attribute()
            + "`, which only blocks that were hits use: "
            + readers.stream().map(block -> block.spec.place()).collect(Collectors.joining(", "))
            + '.',
        "Write `"
            + call.lazyLine()
            + "`, and a hit will not load it. Do so only if the result changes by this application's SQL writes alone, or may be as old as the ttl.");
  }

  Collection<Finding> findings() {
    return findings.values();
  }

  void clear() {
    findings.clear();
    needed.clear();
  }
}
