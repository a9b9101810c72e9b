package dev.dollhouse.internal.settings;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.Immutable;
import dev.dollhouse.internal.key.Fields;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A library that Dollhouse hooks into, and the versions that it supports. With an unknown version a
 * hook could be missing unnoticed, and a hit could then be wrong.
 *
 * <p>A library is checked by the version in its jar's manifest, and by probes for the classes and
 * members that the hooks need. A shaded jar has no such manifest, so there the probes alone decide.
 */
public enum Library {
  BOOT(
      "Spring Boot",
      new Range("Spring Boot", "3.5", "5", "3.5 or 4"),
      List.of(
          "org.springframework.boot.SpringApplication",
          "dev.dollhouse.spring.DollhouseAutoConfiguration"),
      List.of("org.springframework.boot.web.servlet.FilterRegistration")),
  SPRING(
      "Spring",
      new Range("spring-context", "6", "8", "6 or 7"),
      List.of("org.springframework.context.ApplicationContext"),
      List.of(
          "org.springframework.context.aot.AbstractAotProcessor",
          "org.springframework.cache.interceptor.CacheAspectSupport#metadataCache",
          "org.springframework.cache.interceptor.CacheAspectSupport$CacheOperationMetadata#cacheResolver",
          "org.springframework.cache.interceptor.AbstractCacheResolver#cacheManager",
          "org.springframework.cache.support.AbstractCacheManager#cacheMap",
          "org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource#determineCurrentLookupKey()",
          "org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource#determineTargetDataSource()")),
  SECURITY(
      "Spring Security",
      new Range("spring-security-core", "6", "8", "6 or 7"),
      List.of("org.springframework.security.core.context.SecurityContextHolder"),
      List.of(
          "org.springframework.security.core.context.SecurityContextHolder#setContextHolderStrategy()",
          "org.springframework.security.core.context.SecurityContextHolderStrategy#getDeferredContext()")),
  THYMELEAF(
      "Thymeleaf",
      new Range("thymeleaf", "3.1.3", "3.2", "3.1, from 3.1.3"),
      List.of("org.thymeleaf.TemplateEngine", "dev.dollhouse.thymeleaf.CacheDialect"),
      List.of(
          "org.thymeleaf.web.IWebExchange",
          "org.thymeleaf.context.EngineContext#maps",
          "org.thymeleaf.context.EngineContext#index")),
  HIBERNATE(
      "Hibernate",
      new Range("hibernate-core", "6.6", "8", "6.6 or 7"),
      List.of("org.hibernate.SessionFactory", "dev.dollhouse.hibernate.EntityPurging"),
      List.of(
          "org.hibernate.event.spi.PostUpsertEventListener",
          "org.hibernate.annotations.ConcreteProxy",
          "org.hibernate.engine.jdbc.batch.spi.BatchBuilder",
          "org.hibernate.engine.jdbc.mutation.spi.MutationExecutorService",
          "org.hibernate.resource.transaction.internal.TransactionCoordinatorBuilderInitiator",
          "org.hibernate.service.spi.SessionFactoryServiceContributor")),
  MYBATIS(
      "MyBatis",
      new Range("mybatis", "3", "4", "3"),
      List.of("org.apache.ibatis.session.SqlSessionFactory"),
      List.of(
          "org.apache.ibatis.executor.ExecutionPlaceholder",
          "org.apache.ibatis.executor.BaseExecutor#localCache",
          "org.apache.ibatis.mapping.MappedStatement#cache"));

  private static final ClassLoader OWN = Library.class.getClassLoader();

  private final String title;
  private final Range range;

  @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
  private final List<String> inUse;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> probes;

  /**
   * The supported versions.
   *
   * @param jar the {@code Implementation-Title} of the library's own jar
   * @param until the first version that is too new
   */
  @Immutable
  private record Range(String jar, String from, String until, String text) {
    boolean holds(String version) {
      return Arrays.compare(numbers(from), numbers(version)) <= 0
          && Arrays.compare(numbers(version), numbers(until)) < 0;
    }

    private static int[] numbers(String version) {
      return Splitter.onPattern("[.-]")
          .splitToStream(version)
          .map(Ints::tryParse)
          .takeWhile(Objects::nonNull)
          .mapToInt(Integer::intValue)
          .toArray();
    }
  }

  /**
   * Describes a library.
   *
   * @param inUse the library is checked only if all these classes are present: one of its own and,
   *     unless core hooks it, one of the Dollhouse module that does
   * @param probes each is a class that must exist, or a {@code Class#field} or {@code
   *     Class#method()} that must exist if its class does
   */
  Library(String title, Range range, List<String> inUse, List<String> probes) {
    this.title = title;
    this.range = range;
    this.inUse = inUse;
    this.probes = probes;
  }

  /** Tells whether its hooks can be installed. */
  public boolean isSupported() {
    return objection(OWN).isEmpty();
  }

  public static boolean isNativeImage() {
    return System.getProperty("org.graalvm.nativeimage.imagecode") != null;
  }

  /** Returns why this application cannot be cached safely, with the fix, or null if it can. */
  public static @Nullable String objections() {
    return objections(OWN);
  }

  static @Nullable String objections(ClassLoader loader) {
    if (isNativeImage()) {
      return "this is a native image, which has no class files to check. Run the application on a JVM.";
    }
    String found =
        Stream.of(values())
            .flatMap(library -> library.objection(loader).stream())
            .collect(Collectors.joining(", and "));
    return found.isEmpty()
        ? null
        : "the application has " + found + ". Use supported versions, or a newer Dollhouse.";
  }

  private Optional<String> objection(ClassLoader loader) {
    Class<?> type = find(inUse.get(0), loader);
    if (type == null
        || inUse.stream()
            .anyMatch(name -> loader.getResource(name.replace('.', '/') + ".class") == null)) {
      return Optional.empty();
    }
    Package jar = type.getPackage();
    // A shaded jar's manifest has the application's own version.
    String version =
        range.jar.equals(jar.getImplementationTitle()) ? jar.getImplementationVersion() : null;
    String supported = " (Dollhouse supports " + range.text + ')';
    if (version != null && Range.numbers(version).length > 0 && !range.holds(version)) {
      return Optional.of(title + ' ' + version + supported);
    }
    String found = version == null ? "a version of " + title : title + ' ' + version;
    return probes.stream()
        .filter(probe -> !passes(probe, loader))
        .findFirst()
        .map(probe -> found + " with no " + probe + " to hook into" + supported);
  }

  private static boolean passes(String probe, ClassLoader loader) {
    List<String> names = Splitter.on('#').splitToList(probe);
    Class<?> type = find(names.get(0), loader);
    if (type == null || names.size() == 1) {
      return type != null || names.size() > 1;
    }
    String member = names.get(1);
    return member.endsWith("()")
        ? Stream.of(type.getDeclaredMethods())
            .anyMatch(each -> member.equals(each.getName() + "()"))
        : Fields.of(type).stream().anyMatch(field -> field.getName().equals(member));
  }

  private static @Nullable Class<?> find(String name, ClassLoader loader) {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException | LinkageError absent) {
      return null;
    }
  }
}
