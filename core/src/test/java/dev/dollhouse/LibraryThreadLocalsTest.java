package dev.dollhouse;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.dollhouse.testservers.Sources;
import java.lang.reflect.Field;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.context.support.GenericApplicationContext;

/** An application that takes its user from a thread-local in a library's jar. */
@Tag("slow")
class LibraryThreadLocalsTest {
  private static final String LIBRARY =
      """
      package org.acme.platform;
      public class Library {
        public static class Holder {
          public static final ThreadLocal<String> USER = new ThreadLocal<>();
          public static void set(String user) { USER.set(user); }
          public static String user() { return USER.get(); }
          public static boolean hasName(String name) { return name.equals(USER.get()); }
        }
        public static class Facade {
          public static String name() { return Singleton.instance().name(); }
        }
        public static class Singleton {
          private static final Singleton INSTANCE = new Singleton();
          private final ThreadLocal<String> name = new ThreadLocal<>();
          public static Singleton instance() { return INSTANCE; }
          public void set(String user) { name.set(user); }
          String name() { return name.get(); }
        }
        public interface Users {
          void set(String user);
          String name();
        }
        public static class ThreadUsers implements Users {
          private final ThreadLocal<String> name = new ThreadLocal<>();
          public void set(String user) { name.set(user); }
          public String name() { return name.get(); }
        }
        public static class Audited {
          public String getEditor() { return Holder.user(); }
        }
        public static class NameFormatter {
          @Override public String toString() { return Holder.user(); }
        }
        public static class Html {
          private static final ThreadLocal<Object> PARSER = ThreadLocal.withInitial(Object::new);
          private static final ThreadLocal<java.util.Stack<StringBuilder>> POOL =
              ThreadLocal.withInitial(java.util.Stack::new);
          public static String text() {
            POOL.get().push(new StringBuilder());
            return PARSER.get() == null ? "?" : "";
          }
        }
        public static class TenantPlugin implements org.apache.ibatis.plugin.Interceptor, java.util.function.Supplier<Object> {
          private final java.util.List<Inner> inners = java.util.List.of(new Inner(Handlers.tenant()));
          public Object intercept(org.apache.ibatis.plugin.Invocation call) { return get(); }
          public Object get() { return inners.get(0).handler().get(); }
        }
        record Inner(java.util.function.Supplier<String> handler) {}
        public static class Router extends org.springframework.jdbc.datasource.DelegatingDataSource implements java.util.function.Supplier<Object> {
          public Object get() { return Holder.user(); }
        }
        public static class Scoping implements org.aopalliance.intercept.MethodInterceptor, java.util.function.Supplier<Object> {
          public Object invoke(org.aopalliance.intercept.MethodInvocation call) { return get(); }
          public Object get() { return Holder.user(); }
        }
        /** Written for each request, and read only by the library's own log. */
        public static class Tracer {
          private static final ThreadLocal<Object> SPAN = new ThreadLocal<>();
          public static void start() { SPAN.set(java.util.UUID.randomUUID()); }
          public static String describe() { return "span " + SPAN.get(); }
        }
      }
      class Handlers {
        static java.util.function.Supplier<String> tenant() { return () -> Library.Holder.user(); }
      }
      """;

  private static final String APPLICATION =
      """
      package com.shop;
      import java.util.function.*;
      import org.acme.platform.Library.*;
      public class Shop implements Supplier<Object>, BiConsumer<String, Runnable> {
        %s
        public static final Users USERS = new ThreadUsers();
        public void accept(String user, Runnable work) { Tracer.start(); %s; }
        public Object get() { return %s; }
      }
      """;

  private static final String WITH_ROUTER =
      """
      static final Router ROUTER = new Router();
      public static final Object BEAN = new org.springframework.jdbc.datasource.DelegatingDataSource(ROUTER);
      """;

  /** The plugin is added after the cache has seen the factory. */
  private static final String WITH_PLUGIN =
      """
      static final TenantPlugin PLUGIN = new TenantPlugin();
      static final org.apache.ibatis.session.Configuration MYBATIS = new org.apache.ibatis.session.Configuration();
      public static final Object BEAN = new org.apache.ibatis.session.SqlSessionFactoryBuilder().build(MYBATIS);
      static void addPlugin() {
        if (!MYBATIS.getInterceptors().contains(PLUGIN)) MYBATIS.addInterceptor(PLUGIN);
      }
      """;

  @TempDir private Path folder;

  static Stream<Arguments> waysToAsk() {
    String inHolder = "Holder.set(user); work.run()";
    List<Arguments> ways =
        Lists.newArrayList(
            Arguments.of("", inHolder, "Holder.user()"),
            Arguments.of("", inHolder, "Holder.USER.get()"),
            Arguments.of("", inHolder, "Html.text() + Holder.user()"),
            Arguments.of("", inHolder, "Holder.hasName(\"ann\") ? \"ann\" : \"bob\""),
            Arguments.of("", "Singleton.instance().set(user); work.run()", "Facade.name()"),
            Arguments.of("", "USERS.set(user); work.run()", "USERS.name()"),
            Arguments.of(
                "static class Post extends Audited {}", inHolder, "new Post().getEditor()"),
            Arguments.of("", inHolder, "(Object) new NameFormatter()"),
            Arguments.of(
                "public static final Supplier<?> BEAN = new Scoping();", inHolder, "BEAN.get()"),
            Arguments.of(WITH_ROUTER, inHolder, "((Supplier<?>) ROUTER).get()"),
            Arguments.of(WITH_PLUGIN, "addPlugin(); " + inHolder, "((Supplier<?>) PLUGIN).get()"));
    if (Runtime.version().feature() >= 25) {
      ways.add(
          Arguments.of(
              "static final ScopedValue<String> USER = ScopedValue.newInstance();",
              "ScopedValue.where(USER, user).run(work)",
              "USER.get()"));
    }
    return ways.stream();
  }

  @ParameterizedTest
  @MethodSource("waysToAsk")
  @SuppressWarnings("unchecked")
  void eachUserHasTheirOwnValueAndGetsItAgain(String members, String signIn, String question)
      throws Exception {
    var sources = new Sources(folder);
    sources.addLibrary("Library", LIBRARY);
    sources.addApplication("Shop", APPLICATION.formatted(members, signIn, question));
    try (URLClassLoader loader = sources.open();
        var spring = new GenericApplicationContext()) {
      Object shop = loader.loadClass("com.shop.Shop").getConstructor().newInstance();
      for (Field bean : shop.getClass().getFields()) {
        spring.getBeanFactory().registerSingleton(bean.getName(), bean.get(null));
      }
      spring.refresh();
      try (FragmentCache cache = FragmentCache.builder(Map.of()).release("1").build()) {
        cache.engine().environment().addBeans(spring);
        List<String> loaded = new ArrayList<>();
        ValueCache<String, String> names =
            cache
                .values("names", Codec.text(), Duration.ofHours(1))
                .build(
                    key -> {
                      loaded.add(((Supplier<Object>) shop).get().toString());
                      return Iterables.getLast(loaded);
                    });

        for (String user : List.of("ann", "bob", "ann", "bob")) {
          ((BiConsumer<String, Runnable>) shop)
              .accept(user, () -> assertThat(names.get("")).isEqualTo(user));
        }
        assertThat(loaded).containsExactly("ann", "bob");
      }
    }
  }
}
