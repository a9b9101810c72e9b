package dev.dollhouse.hibernate;

import dev.dollhouse.internal.context.Tenancy;
import java.util.Arrays;
import java.util.Collection;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.hibernate.SessionFactory;
import org.hibernate.SessionFactoryObserver;
import org.hibernate.engine.spi.FilterDefinition;
import org.hibernate.engine.spi.LoadQueryInfluencers;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.internal.FilterImpl;
import org.jspecify.annotations.Nullable;

/**
 * Reports a factory's tenant and enabled filters, so that they can go into keys. It covers both the
 * open sessions and what a new session would get.
 */
@SuppressWarnings("serial") // An observer is Serializable, and is never serialized.
final class SessionTenancy implements Tenancy.Source, SessionFactoryObserver {
  private static final String TENANT = "tenant";

  /** The filter behind {@code @TenantId}, which says no more than the session's tenant does. */
  private static final String TENANT_FILTER = "_tenantId";

  private final SessionFactoryImplementor factory;
  private final OpenSessions sessions;

  SessionTenancy(SessionFactoryImplementor factory, OpenSessions sessions) {
    this.factory = factory;
    this.sessions = sessions;
  }

  @Override
  public void sessionFactoryCreated(SessionFactory created) {
    Tenancy.register(this);
  }

  @Override
  public void sessionFactoryClosed(SessionFactory closed) {
    Tenancy.unregister(this);
  }

  @Override
  public void addTo(Tenancy tenancy) {
    var resolver = factory.getCurrentTenantIdentifierResolver();
    if (resolver != null) {
      tenancy.add(TENANT, valueOrNull(resolver::resolveCurrentTenantIdentifier));
    }
    for (FilterDefinition filter : factory.getAutoEnabledFilters()) {
      tenancy.addFilter(filter.getFilterName(), parameters(filter, name -> null));
    }
    for (SharedSessionContractImplementor session : sessions.current()) {
      if (session.getFactory() == factory) {
        tenancy.add(TENANT, session.getTenantIdentifierValue());
        addFilters(session.getLoadQueryInfluencers(), tenancy);
      }
    }
  }

  private void addFilters(LoadQueryInfluencers session, Tenancy tenancy) {
    for (String name : session.getEnabledFilterNames()) {
      if (!name.equals(TENANT_FILTER)
          && session.getEnabledFilter(name) instanceof FilterImpl filter) {
        tenancy.addFilter(
            name, parameters(factory.getFilterDefinition(name), filter::getParameter));
      }
    }
    for (FilterDefinition filter : factory.getAutoEnabledFilters()) {
      if (session.getEnabledFilter(filter.getFilterName()) == null) {
        tenancy.addFilter(filter.getFilterName() + " is disabled", new TreeMap<>());
      }
    }
  }

  private static SortedMap<String, @Nullable Object> parameters(
      FilterDefinition filter, Function<String, @Nullable Object> given) {
    SortedMap<String, @Nullable Object> values = new TreeMap<>();
    for (String name : filter.getParameterNames()) {
      Object value = given.apply(name);
      Supplier<?> resolver = value == null ? filter.getParameterResolver(name) : null;
      value = resolver == null ? value : valueOrNull(resolver);
      // A copy, since the application may change its list after this.
      values.put(name, value instanceof Collection<?> list ? Arrays.asList(list.toArray()) : value);
    }
    return values;
  }

  /**
   * Returns null if a resolver throws, as it may where no tenant is set. No query can run there
   * either.
   */
  private static @Nullable Object valueOrNull(Supplier<?> resolver) {
    try {
      return resolver.get();
    } catch (RuntimeException e) {
      return null;
    }
  }
}
