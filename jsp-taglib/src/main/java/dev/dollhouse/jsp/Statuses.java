package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.LoopStatus;
import jakarta.servlet.jsp.jstl.core.LoopTagStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds loop statuses among the values of variables, JSTL's too where it is present. */
final class Statuses {
  private static final List<String> PROPERTIES = List.of("index", "count", "last", "current");

  private static final boolean HAS_JSTL =
      Frameworks.has("jakarta.servlet.jsp.jstl.core.LoopTagStatus");

  private Statuses() {}

  static @Nullable LoopStatus of(@Nullable Object value) {
    return value instanceof LoopStatus status ? status : HAS_JSTL ? Jstl.adapt(value) : null;
  }

  /** Reads a status as someone might who is not being watched. */
  static void readWhole(@Nullable LoopStatus status) {
    if (status != null) {
      PROPERTIES.forEach(status::property);
    }
  }

  /** Returns a status of the same interface as the original. */
  static Object like(Object original, LoopStatus status) {
    return original instanceof LoopStatus ? status : new Jstl(status);
  }

  // Not a record, in which EL would look for components instead of getters.
  private static final class Jstl implements LoopTagStatus {
    private final LoopStatus status;

    Jstl(LoopStatus status) {
      this.status = status;
    }

    static @Nullable LoopStatus adapt(@Nullable Object value) {
      if (!(value instanceof LoopTagStatus own)) {
        return null;
      }
      return new LoopStatus(
          name ->
              switch (name) {
                case "index" -> own.getIndex();
                case "count" -> own.getCount();
                case "first" -> own.isFirst();
                case "last" -> own.isLast();
                case "current" -> own.getCurrent();
                case "begin" -> own.getBegin();
                case "end" -> own.getEnd();
                case "step" -> own.getStep();
                default -> null;
              });
    }

    @Override
    public @Nullable Object getCurrent() {
      return status.getCurrent();
    }

    @Override
    public int getIndex() {
      return status.getIndex();
    }

    @Override
    public int getCount() {
      return status.getCount();
    }

    @Override
    public boolean isFirst() {
      return status.isFirst();
    }

    @Override
    public boolean isLast() {
      return status.isLast();
    }

    @Override
    public @Nullable Integer getBegin() {
      return (Integer) status.property("begin");
    }

    @Override
    public @Nullable Integer getEnd() {
      return (Integer) status.property("end");
    }

    @Override
    public @Nullable Integer getStep() {
      return (Integer) status.property("step");
    }
  }
}
