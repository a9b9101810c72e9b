package dev.dollhouse.hibernate;

import com.google.common.collect.Iterables;
import dev.dollhouse.engine.Engine;
import dev.dollhouse.key.ModelTags;
import dev.dollhouse.key.Shapes;
import dev.dollhouse.purge.Purge;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.hibernate.proxy.HibernateProxy;

/** The purges of one transaction, made in one batch once it has committed. */
final class Commit implements Synchronization {
  /** Past this, a bulk import purges whole types instead. */
  private static final int MAX_PURGES = 10_000;

  private final Map<Engine, Set<Purge>> purges = new HashMap<>();
  private boolean ended;

  synchronized void add(Engine engine, Object written, List<?> holders) {
    Set<Purge> batch = purges.computeIfAbsent(engine, unused -> new LinkedHashSet<>());
    Shapes shapes = engine.shapes();
    batch.add(Purge.tag(ModelTags.typeTagOf(shapes, written.getClass())));
    for (Object entity : Iterables.concat(List.of(written), holders)) {
      String tag = batch.size() < MAX_PURGES ? ModelTags.tagOf(shapes, entity) : null;
      Class<?> type =
          entity instanceof HibernateProxy ? entity.getClass().getSuperclass() : entity.getClass();
      batch.add(
          tag != null
              ? Purge.tag(tag)
              : new Purge(Purge.Kind.TYPE, ModelTags.prefixOf(shapes, type)));
    }
  }

  synchronized boolean hasEnded() {
    return ended;
  }

  /** Purges after the commit of Spring's transaction, or now if there is none. */
  synchronized void purgeWithSpring() {
    purges.forEach((engine, batch) -> engine.afterCommit(() -> engine.purge(batch)));
  }

  @Override
  public void beforeCompletion() {}

  /** An outcome that is not known may have been a commit. */
  @Override
  public synchronized void afterCompletion(int status) {
    ended = true;
    if (status != Status.STATUS_ROLLEDBACK) {
      purges.forEach(Engine::purge);
    }
    purges.clear();
  }
}
