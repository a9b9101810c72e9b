package dev.dollhouse.internal.spring;

import com.google.common.reflect.TypeToken;
import java.lang.annotation.Annotation;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.springframework.context.annotation.Scope;
import org.springframework.core.annotation.AnnotatedElementUtils;

/**
 * Classifies an object by its class as a service, a scoped bean or data. An unknown class counts as
 * data.
 */
final class BeanKinds {
  enum Kind {
    SERVICE,
    SCOPED,
    DATA
  }

  /**
   * The marks of each kind. A mark is the name of a supertype, an annotation, a meta-annotation or
   * a proxy's handler.
   */
  private static final Set<String> SCOPED =
      Set.of(
          "org.springframework.aop.scope.ScopedObject",
          "org.springframework.beans.factory.support.AutowireUtils$ObjectFactoryDelegatingInvocationHandler",
          "jakarta.ejb.Stateful");

  private static final Set<String> DATA =
      Set.of(
          "org.springframework.data.projection.TargetAware",
          "org.springframework.data.mongodb.core.convert.LazyLoadingProxy",
          "jakarta.persistence.Entity",
          "jakarta.persistence.Embeddable");

  private static final Set<String> SERVICES =
      Set.of(
          "org.springframework.stereotype.Component",
          "org.springframework.aop.SpringProxy",
          "org.springframework.data.repository.Repository",
          "org.apache.ibatis.binding.MapperProxy",
          "com.baomidou.mybatisplus.core.override.MybatisMapperProxy",
          "jakarta.enterprise.context.ApplicationScoped",
          "jakarta.inject.Singleton",
          "jakarta.ejb.Singleton",
          "jakarta.ejb.Stateless");

  private final Map<Class<?>, Kind> kinds = new ConcurrentHashMap<>();

  Kind of(Object value) {
    Kind kind = of(value.getClass());
    // A JDK proxy's class does not show what is behind it, so look at its handler.
    return kind == Kind.DATA && value instanceof Proxy && Proxy.isProxyClass(value.getClass())
        ? of(Proxy.getInvocationHandler(value).getClass())
        : kind;
  }

  private Kind of(Class<?> type) {
    Kind kind = kinds.get(type);
    return kind != null ? kind : kinds.computeIfAbsent(type, BeanKinds::classifyIfLinkable);
  }

  private static Kind classifyIfLinkable(Class<?> type) {
    try {
      return classify(type);
    } catch (LinkageError | TypeNotPresentException e) {
      return Kind.DATA;
    }
  }

  private static Kind classify(Class<?> type) {
    Set<Class<?>> marks = new HashSet<>();
    TypeToken.of(type).getTypes().rawTypes().forEach(each -> addWithAnnotations(each, marks));
    Set<String> names = marks.stream().map(Class::getName).collect(Collectors.toSet());
    boolean cdiScope =
        names.contains("jakarta.enterprise.context.NormalScope")
            && !names.contains("jakarta.enterprise.context.ApplicationScoped");
    if (cdiScope
        || !Collections.disjoint(names, SCOPED)
        || (names.contains("org.springframework.context.annotation.Scope")
            && SpringScope.isNarrow(type))) {
      return Kind.SCOPED;
    }
    return Collections.disjoint(names, DATA) && !Collections.disjoint(names, SERVICES)
        ? Kind.SERVICE
        : Kind.DATA;
  }

  private static void addWithAnnotations(Class<?> type, Set<Class<?>> marks) {
    if (marks.add(type)) {
      for (Annotation annotation : type.getDeclaredAnnotations()) {
        addWithAnnotations(annotation.annotationType(), marks);
      }
    }
  }

  /** Tells whether a scope has more than one instance of a bean in an application. */
  static boolean isNarrow(String scope) {
    return !scope.isEmpty() && !scope.equals("singleton") && !scope.equals("application");
  }

  /** A separate class, so that the outer one loads without Spring. */
  private static final class SpringScope {
    static boolean isNarrow(Class<?> type) {
      Scope scope = AnnotatedElementUtils.findMergedAnnotation(type, Scope.class);
      return scope == null || BeanKinds.isNarrow(scope.value());
    }
  }
}
