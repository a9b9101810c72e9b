package dev.dollhouse.hibernate;

import java.util.function.BinaryOperator;
import org.hibernate.cache.internal.EnabledCaching;
import org.hibernate.cache.internal.NoCachingRegionFactory;
import org.hibernate.cache.spi.CacheImplementor;
import org.hibernate.cache.spi.QueryResultsCache;
import org.hibernate.cache.spi.RegionFactory;
import org.hibernate.cache.spi.access.CachedDomainDataAccess;
import org.hibernate.cache.spi.access.CollectionDataAccess;
import org.hibernate.cache.spi.access.EntityDataAccess;
import org.hibernate.cache.spi.access.NaturalIdDataAccess;
import org.hibernate.engine.spi.CacheInitiator;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.metamodel.model.domain.NavigableRole;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.service.spi.SessionFactoryServiceInitiator;
import org.hibernate.service.spi.SessionFactoryServiceInitiatorContext;
import org.jspecify.annotations.Nullable;

/**
 * Makes Hibernate's second-level and query caches obey the purge log.
 *
 * <p>A copy of a row in those caches may be older than a purge: another node or library has written
 * the row, or Hibernate has not evicted it yet. A render would store that old data as a new entry,
 * for every node. So if a copy's tags were purged after it was loaded, a request gets a cache miss,
 * and Hibernate loads the row again. {@link EntityCopies} and {@link QueryCopies} do the checks.
 */
@SuppressWarnings({
  "serial",
  "deprecation",
  "removal"
}) // Extending EnabledCaching is the only way to wrap the regions that Hibernate uses.
final class CheckedCaching extends EnabledCaching {
  private final Mapping mapping;
  private final EntityCopies copies;
  private final QueryCopies queries;

  private CheckedCaching(SessionFactoryImplementor factory, ServiceRegistry services) {
    super(factory);
    this.mapping = services.requireService(Mapping.class);
    this.copies = new EntityCopies(AttachedCaches.of(services), mapping);
    this.queries = new QueryCopies(AttachedCaches.of(services));
  }

  /** Takes the place of Hibernate's own initiator. */
  static final class Initiator implements SessionFactoryServiceInitiator<CacheImplementor> {
    @Override
    public Class<CacheImplementor> getServiceInitiated() {
      return CacheImplementor.class;
    }

    @Override
    public CacheImplementor initiateService(SessionFactoryServiceInitiatorContext context) {
      ServiceRegistry services = context.getServiceRegistry();
      return services.getService(RegionFactory.class) instanceof NoCachingRegionFactory
          ? CacheInitiator.INSTANCE.initiateService(context)
          : new CheckedCaching(context.getSessionFactory(), services);
    }
  }

  @Override
  public @Nullable EntityDataAccess getEntityRegionAccess(NavigableRole role) {
    EntityDataAccess real = super.getEntityRegionAccess(role);
    return checked(EntityDataAccess.class, real, role, (key, value) -> real.getCacheKeyId(key));
  }

  /**
   * A collection is checked by its owner's tag, which is purged when an element is added or
   * removed.
   */
  @Override
  public @Nullable CollectionDataAccess getCollectionRegionAccess(NavigableRole role) {
    CollectionDataAccess real = super.getCollectionRegionAccess(role);
    return checked(CollectionDataAccess.class, real, role, (key, value) -> real.getCacheKeyId(key));
  }

  @Override
  public @Nullable NaturalIdDataAccess getNaturalIdCacheRegionAccessStrategy(NavigableRole role) {
    NaturalIdDataAccess real = super.getNaturalIdCacheRegionAccessStrategy(role);
    return checked(NaturalIdDataAccess.class, real, role, (key, value) -> value);
  }

  private <A extends CachedDomainDataAccess> @Nullable A checked(
      Class<A> access, @Nullable A real, NavigableRole role, BinaryOperator<Object> idOf) {
    Class<?> type = mapping.typeNamed(role.getFullPath());
    return real == null || type == null
        ? real
        : Decorator.wrap(access, real, copies.of(real, type, idOf));
  }

  @Override
  public @Nullable QueryResultsCache getQueryResultsCache(String region) {
    QueryResultsCache real = super.getQueryResultsCache(region);
    return real == null ? null : Decorator.wrap(QueryResultsCache.class, real, queries.of(real));
  }
}
