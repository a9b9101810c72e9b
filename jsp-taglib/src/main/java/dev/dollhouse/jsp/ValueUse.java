package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.ReadRecorder;
import dev.dollhouse.internal.read.Result;
import java.io.Reader;
import java.util.Collection;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the tag around an expression does with its value. The use decides how much of the value is
 * keyed: a printed object is keyed by its text, for example, and one with an unknown use is keyed
 * whole.
 */
interface ValueUse {
  /** Records the use, and returns what to give the tag. */
  @Nullable Object take(Result result, Evaluation evaluation);

  /** The uses that need to know nothing else of their tag. */
  enum Simple implements ValueUse {
    /** Its text is written to the page. */
    PRINTED,
    /** It is formatted or goes into a link, and does not decide whether a body runs. */
    FORMATTED,
    /** It is the code of one of Spring's messages. */
    MESSAGE,
    /** It is the {@code key} of a block inside. */
    KEY,
    /** {@code c:set} changes one of its properties. */
    CHANGED,
    ANY;

    @Override
    public @Nullable Object take(Result result, Evaluation evaluation) {
      ReadRecorder reads = evaluation.reads;
      Object value = result.value();
      if (this == KEY) {
        reads.named(result);
      } else if (this == CHANGED) {
        evaluation.body.changes(result);
      } else if (this == MESSAGE) {
        reads.whole(result);
        SpringMessages.codesOf(value).forEach(evaluation.body::readMessage);
      } else if (this != ANY && evaluation.shapes.isScalar(value)) {
        reads.show(result);
      } else if (this == PRINTED && !(value instanceof Reader) && !result.isLoopStatus()) {
        Result text = evaluation.convert(result, String.class);
        reads.show(text);
        return text.value();
      } else {
        reads.whole(result);
        if (this == FORMATTED && !Bundles.isContext(value)) {
          // The tag calls its toString.
          evaluation.body.render.ranUnseenCode();
        }
        return this == FORMATTED ? Bundles.watch(evaluation.body, result) : value;
      }
      return value;
    }
  }

  /** {@code c:set} puts it in a page variable. */
  record Assigned(String variable) implements ValueUse {
    @Override
    public @Nullable Object take(Result result, Evaluation evaluation) {
      evaluation.body.scopes.assign(evaluation.page, variable, result);
      return result.value();
    }
  }

  /** It is an attribute of a tag file. */
  record Passed(CompiledTag tag, String attribute) implements ValueUse {
    @Override
    public @Nullable Object take(Result result, Evaluation evaluation) {
      evaluation.body.scopes.pass(tag, attribute, result);
      return result.value();
    }
  }

  /** It is an attribute of one of Spring Security's tags. */
  record Checked(CompiledTag tag, String attribute) implements ValueUse {
    @Override
    public @Nullable Object take(Result result, Evaluation evaluation) {
      evaluation.reads.whole(result);
      evaluation.body.securityTags().given(tag, attribute, result.value());
      return result.value();
    }
  }

  /**
   * It is the items of {@code c:forEach} or {@code cache:each}.
   *
   * @param isCached whether the tag is {@code cache:each}, which also takes iterables and streams
   */
  record Looped(@Nullable String variable, @Nullable String status, boolean isCached)
      implements ValueUse {
    @Override
    public @Nullable Object take(Result result, Evaluation evaluation) {
      Object value = result.value();
      if (value == null) {
        evaluation.reads.testPresence(result);
        return null;
      }
      boolean sequence =
          value instanceof Collection
              || value instanceof Map
              || value instanceof Iterator
              || value instanceof Enumeration
              || value.getClass().isArray()
              || (isCached && (value instanceof Iterable || value instanceof Stream));
      return sequence && !evaluation.shapes.isScalar(value)
          ? new RecordedLoop(evaluation.body, evaluation.page, this, evaluation.reads.items(result))
          : Simple.ANY.take(result, evaluation);
    }
  }
}
