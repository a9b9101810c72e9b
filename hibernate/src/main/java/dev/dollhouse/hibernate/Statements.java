package dev.dollhouse.hibernate;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.block.RequestLoads;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.key.Shapes;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.hibernate.resource.jdbc.spi.StatementInspector;
import org.jspecify.annotations.Nullable;

/**
 * Handles the statements that name tables and no entities. A query tags what is being made with
 * their types, since any write may change its result. A bulk write purges those types whole.
 */
final class Statements implements StatementInspector {
  private static final int MAX_QUERY_CHARS = 2 << 20;

  private final AttachedCaches link;
  private final Mapping mapping;
  private final StatementInspector next;
  private final Cache<String, Query> queries =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MAX_QUERY_CHARS)
          .weigher((String sql, Query query) -> sql.length())
          .build();

  Statements(AttachedCaches link, Mapping mapping, @Nullable StatementInspector next) {
    this.link = link;
    this.mapping = mapping;
    this.next = next != null ? next : sql -> sql;
  }

  @Override
  public @Nullable String inspect(String sql) {
    RequestLoads loads = Loads.ofRequest();
    if (loads != null) {
      loads.countStatement(0);
    }
    if (!Sql.writes(sql)) {
      if (loads != null) {
        read(sql, loads);
      }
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

  private void read(String sql, RequestLoads loads) {
    // A walk of the stack is dear. Outside a render, text that was once a query's counts as one.
    Query known = queries.getIfPresent(sql);
    RequestState state = RequestState.current();
    boolean rendering = state != null && state.recording() != null;
    if ((known == null || rendering) && Caller.loadsById()) {
      return;
    }
    Query query = known != null ? known : queries.get(sql, Query::new);
    loads.add(query);
  }

  /** A query's text, whose tables are looked up when they are first needed. */
  private final class Query implements DataReads.Query {
    private final Supplier<List<Class<?>>> types;

    Query(String sql) {
      this.types = Suppliers.memoize(() -> typesIn(sql).toList());
    }

    @Override
    public void addTagsTo(Collection<String> tags) {
      Shapes shapes = requireNonNull(RequestState.current()).engine().shapes();
      types.get().forEach(type -> tags.add(ModelTags.typeTagOf(shapes, type)));
    }
  }

  private Stream<Class<?>> typesIn(String sql) {
    return Sql.namesIn(sql).flatMap(name -> mapping.typesIn(name).stream()).distinct();
  }

  /** A session is serialized with its inspector, and a cache cannot be. */
  private Object writeReplace() {
    return next;
  }
}
