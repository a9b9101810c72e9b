package dev.dollhouse.internal.block;

import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.key.Shapes;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A {@link DataReads.Query} whose tags have been worked out already. */
public record KnownTags(Collection<String> tags, long freshUntil) implements DataReads.Query {
  /** A read that keeps any entry which depends on it from being stored. */
  public static final KnownTags UNSTORABLE = new KnownTags(List.of(), 0);

  /** Returns what several queries depend on together. */
  public static KnownTags of(Collection<? extends DataReads.Query> queries) {
    Set<String> tags = new LinkedHashSet<>();
    long freshUntil = Long.MAX_VALUE;
    for (DataReads.Query query : queries) {
      query.addTagsTo(tags);
      freshUntil = Math.min(freshUntil, query.freshUntil());
    }
    return new KnownTags(tags, freshUntil);
  }

  static KnownTags ofType(Shapes shapes, Class<?> type) {
    return new KnownTags(List.of(ModelTags.typeTagOf(shapes, type)), Long.MAX_VALUE);
  }

  /**
   * Returns the read of one entity. Call it on the thread that loaded the entity, since finding its
   * id may run the application's code.
   */
  static DataReads.Query ofEntity(Shapes shapes, Object entity) {
    KnownTags type = ofType(shapes, entity.getClass());
    String tag = ModelTags.tagAsLoaded(shapes, entity);
    return tag == null ? type : new Entity(tag, type);
  }

  @Override
  public void addTagsTo(Collection<String> others) {
    others.addAll(tags);
  }

  Dependencies asDependencies() {
    return Dependencies.onData(tags, freshUntil, Long.MAX_VALUE, Long.MAX_VALUE);
  }

  private record Entity(String tag, DataReads.Query widened) implements DataReads.Query {
    @Override
    public void addTagsTo(Collection<String> tags) {
      tags.add(tag);
    }
  }
}
