package dev.dollhouse.internal.spring;

import com.google.common.collect.ImmutableSortedMap;
import dev.dollhouse.internal.block.Environment;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.RequestState;
import java.util.SortedMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The environment of a running application. It uses those parts of Spring that are present. */
public final class SpringEnvironment implements Environment {
  static final boolean CONTEXT = Frameworks.has("org.springframework.context.ApplicationContext");
  private static final boolean SECURITY =
      Frameworks.has("org.springframework.security.core.context.SecurityContextHolder");
  private static final boolean TRANSACTIONS =
      Frameworks.has("org.springframework.transaction.support.TransactionSynchronization");

  private final boolean watchesSecurity;
  private final BeanKinds kinds = new BeanKinds();

  public SpringEnvironment(boolean enabled) {
    this.watchesSecurity = SECURITY && enabled;
    if (watchesSecurity) {
      SpringSecurity.acquire();
    }
  }

  @Override
  public void beforeRender() {
    if (watchesSecurity) {
      SpringSecurity.watch();
    }
  }

  @Override
  public boolean isWatching() {
    return !SECURITY || SpringSecurity.isWatching();
  }

  @Override
  public boolean isScoped(Object bean) {
    return kinds.of(bean) == BeanKinds.Kind.SCOPED;
  }

  @Override
  public boolean isService(Object value) {
    return kinds.of(value) == BeanKinds.Kind.SERVICE;
  }

  @Override
  public @Nullable Object keyable(@Nullable Object value) {
    return SpringErrors.keyable(value);
  }

  @Override
  public @Nullable Object locale() {
    return CONTEXT ? SpringLocale.current() : null;
  }

  @Override
  public @Nullable Object tenancy(RequestState state) {
    return null;
  }

  @Override
  public SortedMap<String, Object> threadLocals(RequestState state) {
    return ImmutableSortedMap.of();
  }

  @Override
  public @Nullable SignIn signIn() {
    return SECURITY ? SpringSecurity.signIn() : null;
  }

  @Override
  public @Nullable Object grants() {
    return SECURITY ? SpringSecurity.grants() : null;
  }

  @Override
  public boolean deferToCommit(BooleanSupplier work) {
    return TRANSACTIONS && SpringTransactions.defer(work);
  }

  @Override
  public void addBeans(Object container) {}

  @Override
  public void close() {
    if (watchesSecurity) {
      SpringSecurity.release();
    }
  }
}
