package dev.dollhouse.hibernate;

import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestLoads;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.key.Shapes;
import java.util.List;
import java.util.function.BiConsumer;
import org.hibernate.Hibernate;
import org.hibernate.event.spi.InitializeCollectionEvent;
import org.hibernate.event.spi.InitializeCollectionEventListener;
import org.hibernate.event.spi.LoadEvent;
import org.hibernate.event.spi.LoadEventListener;
import org.hibernate.event.spi.PostLoadEvent;
import org.hibernate.event.spi.PostLoadEventListener;
import org.jspecify.annotations.Nullable;

/** Tags the page, block or value that is being made with each entity that it loads. */
final class LoadListener
    implements LoadEventListener, PostLoadEventListener, InitializeCollectionEventListener {
  /** Runs a step that adds tags, if an entry is being recorded on this thread. */
  static void record(BiConsumer<RenderRecorder, Shapes> step) {
    RequestState state = RequestState.current();
    RenderRecorder reads = state == null ? null : state.recording();
    if (state != null && reads != null) {
      state.mute();
      try {
        step.accept(reads, state.engine().shapes());
      } finally {
        state.unmute();
      }
    }
  }

  /**
   * Returns the loads of this thread's request. They are tracked even when no entry is being
   * recorded.
   */
  static @Nullable RequestLoads ofRequest() {
    RequestState state = RequestState.current();
    return state == null ? null : state.loads();
  }

  /** Handles a load by id, which may find the entity in the session and fire no post-load event. */
  @Override
  public void onLoad(LoadEvent event, LoadType how) {
    Object found = event.getResult();
    if (found != null && Hibernate.isInitialized(found)) {
      // A reference that is never followed shows nothing of its entity.
      loaded(found);
    }
  }

  @Override
  public void onPostLoad(PostLoadEvent event) {
    loaded(event.getEntity());
  }

  /** Tags with the collection's owner, which is what a change to the collection purges. */
  @Override
  public void onInitializeCollection(InitializeCollectionEvent event) {
    Object owner = event.getCollection().getOwner();
    if (owner != null) {
      loaded(owner);
    }
  }

  /**
   * Tags with an entity and those that it refers to, which fire no event if the session already
   * held them.
   */
  private static void loaded(Object entity) {
    // Not ofRequest(): this may be a worker thread that a request is waiting for.
    DataReads loads = DataReads.current();
    if (loads != null) {
      loads.addEntity(entity);
    }
    record(
        (reads, shapes) -> {
          String tag = ModelTags.tagAsLoaded(shapes, entity);
          reads.tag(
              List.of(tag != null ? tag : ModelTags.typeTagOf(shapes, Mapping.typeOf(entity))));
          reads.tagFrom(entity);
        });
  }
}
