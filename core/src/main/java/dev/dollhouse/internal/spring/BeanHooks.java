package dev.dollhouse.internal.spring;

import static dev.dollhouse.internal.key.Log.log;

import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.mybatis.MyBatisWatch;
import dev.dollhouse.internal.othercache.CacheTracker;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Installs hooks in the beans through which data reaches a render without a query on its thread:
 * Spring's caches and executors, and MyBatis's caches. It also hooks the beans that read Spring
 * Security's user.
 *
 * <p>{@link SpringBeans} has an instance, and passes it each singleton that it finds. The Boot
 * starter registers another as a post-processor, which sees each bean before any other bean can use
 * it.
 */
public final class BeanHooks implements BeanPostProcessor {
  private static final boolean MYBATIS =
      Frameworks.has("org.apache.ibatis.session.SqlSessionFactory");

  private final SpringCaches caches = new SpringCaches(this);
  private final Set<String> warnings = ConcurrentHashMap.newKeySet();
  private volatile @Nullable CacheTracker tracker;

  /** Tells whether a class is Spring's or the JDK's, rather than the application's. */
  static boolean isFrameworkClass(Class<?> type) {
    return type.getName().startsWith("org.springframework.") || type.getName().startsWith("java.");
  }

  /**
   * Makes the hooks report to an engine's tracker, unless they already report to a running engine.
   */
  void reportTo(@Nullable CacheTracker other) {
    if (tracker() == null) {
      tracker = other;
    }
  }

  /** Returns null while there is no running engine to report to. */
  @Nullable CacheTracker tracker() {
    CacheTracker own = tracker;
    return own != null && own.engine().isOn() ? own : null;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    watch(SpringBeans.targetOf(bean));
    return bean;
  }

  /** Installs the hooks that apply to a bean, unless it has them. */
  void watch(Object bean) {
    if (bean instanceof BeanHooks ofStarter) {
      ofStarter.reportTo(tracker());
      return;
    }
    // Each hook is attempted separately, so that one failure does not skip the others.
    attempt(bean, () -> caches.watch(bean));
    attempt(bean, () -> SpringExecutors.watch(bean));
    if (SpringEnvironment.SECURITY) {
      attempt(bean, () -> SpringSecurity.watchFieldsOf(bean));
    }
    if (MYBATIS) {
      attempt(bean, () -> watchMyBatis(bean));
    }
  }

  private void watchMyBatis(Object bean) throws Exception {
    if (MyBatisWatch.isFactory(bean.getClass())) {
      MyBatisWatch.install(bean, this::tracker);
    } else if (bean instanceof FactoryBean<?> factory
        && bean.getClass().getName().endsWith("SqlSessionFactoryBean")) {
      MyBatisWatch.install(factory.getObject(), this::tracker);
    }
  }

  /** A step that depends on a library's fields. */
  interface Step {
    void run() throws Exception;
  }

  /** Runs a step, whose failure must not fail the application. */
  void attempt(Object subject, Step step) {
    try {
      step.run();
    } catch (Exception | LinkageError e) {
      cannotWatch(subject, e);
    }
  }

  void cannotWatch(Object subject, Throwable cause) {
    warn(
        "Dollhouse cannot watch "
            + subject.getClass().getName()
            + " ("
            + cause
            + "), so entries made from its cached data may lag until their ttl. Give them a tag,"
            + " and invalidate that where the data changes.");
  }

  void warn(String message) {
    if (warnings.add(message)) {
      log.warn(message);
    }
  }
}
