package dev.dollhouse.hibernate;

import dev.dollhouse.internal.block.RequestLoads;
import dev.dollhouse.internal.block.RequestState;
import org.hibernate.engine.spi.EntityEntry;
import org.hibernate.engine.spi.PersistenceContext;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.event.spi.InitializeCollectionEvent;
import org.hibernate.event.spi.InitializeCollectionEventListener;
import org.hibernate.event.spi.PostLoadEvent;
import org.hibernate.event.spi.PostLoadEventListener;
import org.jspecify.annotations.Nullable;

/**
 * Marks each proxy and collection that a block's render loads, so that later blocks still key it as
 * not loaded. Their keys are then the same whether the earlier block hit or missed.
 */
final class LazyLoads implements InitializeCollectionEventListener, PostLoadEventListener {
  private static @Nullable RequestLoads ofView() {
    RequestState state = RequestState.current();
    return state != null && state.isInBlock() ? state.loads() : null;
  }

  /** Runs before Hibernate's own listener, which may load other collections of the role too. */
  @Override
  public void onInitializeCollection(InitializeCollectionEvent event) {
    RequestLoads loads = ofView();
    if (loads != null) {
      loads.markUnloaded(event.getCollection());
    }
  }

  /**
   * Marks the proxy of an entity that has just been loaded, alone or in a batch. Until then the
   * proxy was empty.
   */
  @Override
  public void onPostLoad(PostLoadEvent event) {
    RequestLoads loads = ofView();
    SharedSessionContractImplementor session = loads == null ? null : Events.sessionOf(event);
    if (loads != null && session != null) {
      PersistenceContext context = session.getPersistenceContextInternal();
      EntityEntry entry = context.getEntry(event.getEntity());
      Object proxy = entry == null ? null : context.getProxy(entry.getEntityKey());
      if (proxy != null) {
        loads.markUnloaded(proxy);
      }
    }
  }
}
