package dev.dollhouse.sql.internal;

import com.google.common.base.Equivalence;
import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.sql.internal.plan.Plan;
import dev.dollhouse.sql.internal.plan.ReadPlan;
import dev.dollhouse.sql.internal.text.Bindings;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a query that an entry depends on. It gives its tags when the render ends, by which
 * time the returned rows are known.
 */
final class QueryRun implements DataReads.Query {
  private final Plan plan;
  private final Bindings bindings;
  private final @Nullable Transaction uncommitted;
  private final @Nullable Snapshot snapshot;
  private volatile @Nullable ReturnedRows rows;
  private volatile boolean outdated;

  /**
   * Creates a run.
   *
   * @param uncommitted an open transaction whose writes the query may have seen, or null
   * @param snapshot null if the query ran outside a transaction
   */
  QueryRun(
      Plan plan,
      Bindings bindings,
      @Nullable Transaction uncommitted,
      @Nullable Snapshot snapshot) {
    this.plan = plan;
    this.bindings = bindings;
    this.uncommitted = uncommitted;
    this.snapshot = snapshot;
  }

  /** Starts to note the rows of its result. */
  ReturnedRows follow(ResultSet result) throws SQLException {
    var returned = new ReturnedRows(plan.outputs(), result);
    rows = returned;
    return returned;
  }

  @Override
  public void addTagsTo(Collection<String> tags) {
    ReturnedRows returned = rows;
    List<String> own = new ArrayList<>();
    try {
      new ReadTags(plan, bindings, returned != null && returned.isComplete() ? returned : null, own)
          .addAll();
    } catch (RuntimeException e) {
      Failures.report(e);
      own.add(SqlTags.ANY_WRITE);
    }
    addWideTags(plan, uncommitted, own);
    outdated = snapshot != null && snapshot.isOutdatedFor(own);
    tags.addAll(own);
  }

  @Override
  public long freshUntil() {
    return outdated ? 0 : Long.MAX_VALUE;
  }

  private static void addWideTags(
      Plan plan, @Nullable Transaction uncommitted, Collection<String> tags) {
    if (plan.readsAll()) {
      tags.add(SqlTags.ANY_WRITE);
    }
    if (uncommitted != null && uncommitted.purgeUnlessCommitted(SqlTags.UNCOMMITTED)) {
      tags.add(SqlTags.UNCOMMITTED);
    }
  }

  @Override
  public DataReads.Query widened() {
    // Leave the snapshot out where possible. The runs of one plan are then equal, so a request with
    // many transactions keeps only one.
    return new Widened(
        Equivalence.identity().wrap(plan),
        uncommitted,
        snapshot == null || snapshot.isTakenInRequest() ? null : snapshot);
  }

  /** Stands for any run of a query, whatever its values. Its tags cover all rows. */
  private record Widened(
      Equivalence.Wrapper<Plan> plan,
      @Nullable Transaction uncommitted,
      @Nullable Snapshot snapshot)
      implements DataReads.Query {
    @Override
    public void addTagsTo(Collection<String> tags) {
      for (ReadPlan read : plan.get().reads()) {
        ReadTags.addAllRows(read, tags);
      }
      addWideTags(plan.get(), uncommitted, tags);
    }

    @Override
    public long freshUntil() {
      if (snapshot == null) {
        return Long.MAX_VALUE;
      }
      List<String> tags = new ArrayList<>();
      addTagsTo(tags);
      return snapshot.isOutdatedFor(tags) ? 0 : Long.MAX_VALUE;
    }
  }
}
