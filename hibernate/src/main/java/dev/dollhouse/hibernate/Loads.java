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
final class Loads
    implements LoadEventListener, PostLoadEventListener, InitializeCollectionEventListener {
  /** Runs a step that gives tags, if something is being made for the cache. */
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

  /** Returns the loads of this thread's request, which count whether or not anything is made. */
  static @Nullable RequestLoads ofRequest() {
    RequestState state = RequestState.current();
    return state == null ? null : state.loads();
  }

  /** A load by id may find the entity in the session already. */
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

  /** It is the owner that is purged when an element joins. */
  @Override
  public void onInitializeCollection(InitializeCollectionEvent event) {
    Object owner = event.getCollection().getOwner();
    if (owner != null) {
      loaded(owner);
    }
  }

  /** What the entity refers to has no event of its own if the session held it before. */
  private static void loaded(Object entity) {
    // Not the request's own loads: a request may be waiting for this thread.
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
