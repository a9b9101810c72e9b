package dev.dollhouse.hibernate;

import dev.dollhouse.engine.Reads;
import dev.dollhouse.engine.Visit;
import dev.dollhouse.key.ModelTags;
import dev.dollhouse.key.Shapes;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.hibernate.Hibernate;
import org.hibernate.event.spi.LoadEvent;
import org.hibernate.event.spi.LoadEventListener;
import org.hibernate.event.spi.PostLoadEvent;
import org.hibernate.event.spi.PostLoadEventListener;

/** Tags the page, block or value that is being made with each entity that it loads. */
final class Loads implements LoadEventListener, PostLoadEventListener {
  private final Link link;

  Loads(Link link) {
    this.link = link;
  }

  /** Runs a step that gives tags, if something is being made for the cache. */
  static void tag(Function<Shapes, Collection<String>> tags) {
    Visit visit = Visit.current();
    Reads reads = visit == null ? null : visit.recording();
    if (visit != null && reads != null) {
      reads.tag(visit.unwatched(() -> tags.apply(visit.engine().shapes())));
    }
  }

  /** A load by id may find the entity in the session already, or find none until it is inserted. */
  @Override
  public void onLoad(LoadEvent event, LoadType how) {
    tag(
        shapes -> {
          Object found = event.getResult();
          Class<?> type = link.mapping().types().get(event.getEntityClassName());
          if (found != null) {
            // A reference that is never followed shows nothing of its entity.
            return Hibernate.isInitialized(found) ? tagOf(shapes, found) : List.of();
          }
          return type == null ? List.of() : List.of(ModelTags.typeTagOf(shapes, type));
        });
  }

  @Override
  public void onPostLoad(PostLoadEvent event) {
    tag(shapes -> tagOf(shapes, event.getEntity()));
  }

  private static List<String> tagOf(Shapes shapes, Object entity) {
    String tag = ModelTags.tagOf(shapes, entity);
    return List.of(tag != null ? tag : ModelTags.typeTagOf(shapes, entity.getClass()));
  }
}
