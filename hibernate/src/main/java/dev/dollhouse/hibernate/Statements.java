package dev.dollhouse.hibernate;

import dev.dollhouse.internal.key.ModelTags;
import java.util.List;
import java.util.stream.Stream;
import org.hibernate.resource.jdbc.spi.StatementInspector;
import org.jspecify.annotations.Nullable;

/**
 * Handles the statements that name tables and no entities. A query tags what is being made with
 * their types, since any write may change its result. A bulk write purges those types whole.
 */
final class Statements implements StatementInspector {
  private final AttachedCaches link;
  private final Mapping mapping;
  private final StatementInspector next;

  Statements(AttachedCaches link, Mapping mapping, @Nullable StatementInspector next) {
    this.link = link;
    this.mapping = mapping;
    this.next = next != null ? next : sql -> sql;
  }

  @Override
  public @Nullable String inspect(String sql) {
    if (!Sql.writes(sql)) {
      Loads.record(
          (reads, shapes) -> {
            if (!Caller.loadsById()) {
              reads.tag(typesIn(sql).map(type -> ModelTags.typeTagOf(shapes, type)).toList());
            }
          });
    } else if (Caller.isQuery()) {
      List<Class<?>> types = typesIn(sql).toList();
      link.wrote(
          null,
          batch -> {
            for (Class<?> type : types) {
              batch.addQueriesOf(type);
              batch.addAllOf(type);
              mapping.holdersOf(type).forEach(batch::addAllOf);
            }
          });
    }
    return next.inspect(sql);
  }

  private Stream<Class<?>> typesIn(String sql) {
    return Sql.namesIn(sql).flatMap(name -> mapping.typesIn(name).stream()).distinct();
  }

  /** A session is serialized with its inspector, and a cache cannot be. */
  private Object writeReplace() {
    return next;
  }
}
