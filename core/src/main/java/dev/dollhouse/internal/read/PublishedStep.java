package dev.dollhouse.internal.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Ints;
import dev.dollhouse.internal.store.ObjectFormat;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Step} as nodes pass it to each other. It becomes a step again only beside a request's
 * own values, since generated classes such as Hibernate's proxies have other names on each node.
 *
 * @param operation the operation's bytes, one to a char
 * @param outcome the text of its outcome
 * @param readHash the step's {@link Step#readTextHash}
 * @param hash the step's {@link Step#textHash}
 */
record PublishedStep(
    String operation,
    List<Integer> arguments,
    Keying keying,
    boolean steers,
    Outcome.Kind outcomeKind,
    String outcome,
    long readHash,
    long hash) {
  /** Throws {@link IllegalArgumentException} if the step's operation cannot leave this node. */
  static PublishedStep of(Step step, Source source) {
    byte[] operation =
        ObjectFormat.encode(
            step.operation, value -> value instanceof Portable own ? own.portable(source) : value);
    return new PublishedStep(
        new String(operation, ISO_8859_1),
        Ints.asList(step.arguments),
        step.keying,
        step.steers,
        step.outcome.kind(),
        step.outcome.toString(),
        step.readTextHash(),
        step.textHash());
  }

  /** Makes the operation again, or throws if this node lacks what it needs. */
  Operation restore(Portable.Place place) {
    return (Operation)
        ObjectFormat.decode(
            ByteBuffer.wrap(operation.getBytes(ISO_8859_1)),
            value -> value instanceof Portable.Form form ? restore(form, place) : value);
  }

  private static Object restore(Portable.Form form, Portable.Place place) {
    try {
      return form.restore(place);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Returns this node's step if the result of its read has this outcome, and else null. */
  @Nullable Step bind(Step read, @Nullable Object result, Trace trace, Predicate<Object> unloaded) {
    boolean isValue = result == null || result instanceof Boolean || read.operation.branches();
    Outcome own =
        switch (outcomeKind) {
          case ANY -> Outcome.ANY;
          case SAME ->
              new Outcome(
                  outcomeKind, Integer.valueOf(outcome.substring(outcome.indexOf(' ') + 1)));
          case VALUE -> isValue ? new Outcome(outcomeKind, result) : null;
          case CLASS, LOADED, UNLOADED ->
              result == null ? null : new Outcome(outcomeKind, result.getClass());
        };
    return own != null && own.matches(result, trace, unloaded) && own.toString().equals(outcome)
        ? new Step(read.operation, read.arguments, keying, steers, own)
        : null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PublishedStep step
        && hash == step.hash
        && operation.equals(step.operation);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(hash);
  }
}
