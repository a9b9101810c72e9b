package dev.dollhouse.hibernate;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.sql.internal.PurgeSet;
import dev.dollhouse.sql.internal.ReadListener;
import dev.dollhouse.sql.internal.TableWrite;
import dev.dollhouse.sql.internal.WriteListener;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.hibernate.SessionFactory;
import org.hibernate.SessionFactoryObserver;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.jspecify.annotations.Nullable;

/**
 * Translates the tables that the SQL watch reports into one factory's entities. An entry that
 * showed an entity without running SQL, as from the session, has only the entity's tag. So a write
 * by any library has to purge that tag too.
 */
@SuppressWarnings("serial") // An observer is Serializable, and is never serialized.
final class TableListener implements WriteListener, ReadListener, SessionFactoryObserver {
  private final SessionFactoryImplementor factory;
  private final AttachedCaches caches;
  private final Mapping mapping;
  private final Transactions transactions;

  TableListener(SessionFactoryImplementor factory, Transactions transactions) {
    this.factory = factory;
    this.caches = AttachedCaches.of(factory);
    this.mapping = Mapping.of(factory);
    this.transactions = transactions;
  }

  @Override
  public void sessionFactoryCreated(SessionFactory created) {
    WriteListener.register(this);
    ReadListener.register(this);
  }

  @Override
  public void sessionFactoryClosed(SessionFactory closed) {
    WriteListener.unregister(this);
    ReadListener.unregister(this);
  }

  /** Lets the application purge a query by the type of the entities that it read. */
  @Override
  public void addTags(String table, Collection<String> tags) {
    for (Class<?> type : mapping.types.get(table)) {
      for (Engine engine : caches.engines()) {
        tags.add(new EntityTags(engine.shapes(), mapping).ofQuery(type));
      }
    }
  }

  @Override
  public @Nullable Purger wrote(TableWrite write) {
    if (caches.engines().isEmpty()) {
      return null;
    }
    SharedSessionContractImplementor session = OwnWrites.writingSession();
    // Outside a transaction, an event's purge may come before a batch has run.
    boolean hasEvents = session != null && session.isTransactionInProgress();
    List<Consumer<PurgeBatch>> changes =
        changesBy(
            write, hasEvents && !write.isIndirect() ? mappingOf(requireNonNull(session)) : null);
    if (session != null && hasEvents && session.getFactory() == factory) {
      changes.forEach(change -> transactions.wrote(session, change));
      return transactions.commitOf(session);
    }
    return changes.isEmpty() ? null : purges -> addTo(purges, changes);
  }

  private Mapping mappingOf(SharedSessionContractImplementor session) {
    return session.getFactory() == factory ? mapping : Mapping.of(session.getFactory());
  }

  /**
   * Returns the purges that a write causes among the entities.
   *
   * @param writer the mapping of the factory that fires events for the write, or null if none does.
   *     Changes that those events report are left out.
   */
  private List<Consumer<PurgeBatch>> changesBy(TableWrite write, @Nullable Mapping writer) {
    List<Consumer<PurgeBatch>> changes = new ArrayList<>();
    String table = write.table();
    if (table == null) {
      Set.copyOf(mapping.byName.values()).forEach(type -> addAllOf(type, changes));
      return changes;
    }
    for (Dependent dependent : mapping.dependents.get(table)) {
      if (writer == null || !writer.isReported(table, dependent)) {
        addChange(dependent.type(), dependent.idsChangedBy(write), changes);
        if (mapping.types.containsEntry(table, dependent.type())) {
          changes.add(batch -> batch.addWriteTo(dependent.type()));
        }
      }
    }
    for (String view : write.views()) {
      mapping.dependents.get(view).forEach(dependent -> addAllOf(dependent.type(), changes));
    }
    return changes;
  }

  private static void addAllOf(Class<?> type, List<Consumer<PurgeBatch>> changes) {
    changes.add(batch -> batch.addWriteTo(type));
    addChange(type, null, changes);
  }

  private void addTo(PurgeSet purges, List<Consumer<PurgeBatch>> changes) {
    if (caches.engines().contains(purges.engine())) {
      var batch = new PurgeBatch(purges.engine(), mapping);
      changes.forEach(change -> change.accept(batch));
      batch.addTo(purges);
    }
  }

  private static void addChange(
      Class<?> type, @Nullable List<Object> keys, List<Consumer<PurgeBatch>> changes) {
    if (keys == null) {
      changes.add(batch -> batch.addAllOf(type));
    } else if (!keys.isEmpty()) {
      changes.add(batch -> keys.forEach(key -> batch.addByKey(type, key)));
    }
  }
}
