package dev.dollhouse.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.thymeleaf.CacheDialect;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.thymeleaf.context.Context;
import org.thymeleaf.spring6.SpringTemplateEngine;

/** An application that has new threads inherit the user, by a bean that says so as it starts. */
class SecurityStrategyTest {
  static class Inheriting {
    final SecurityContextHolderStrategy kept;

    Inheriting() {
      SecurityContextHolder.setStrategyName(SecurityContextHolder.MODE_INHERITABLETHREADLOCAL);
      kept = SecurityContextHolder.getContextHolderStrategy();
    }
  }

  static class Names {
    final AtomicInteger loads = new AtomicInteger();
    private final Inheriting first;
    private final List<SecurityContextHolderStrategy> keptInside =
        List.of(SecurityContextHolder.getContextHolderStrategy());

    Names(Inheriting first) {
      this.first = first;
    }

    String by(String way) {
      loads.incrementAndGet();
      return switch (way) {
        case "field" -> nameIn(first.kept);
        case "helper" -> nameIn(keptInside.get(0));
        case "child" -> inNewThread(() -> nameIn(SecurityContextHolder.getContextHolderStrategy()));
        case "grandchild" -> inNewThread(() -> inNewThread(() -> nameIn(first.kept)));
        default -> inNewThread(() -> "all");
      };
    }

    private static String nameIn(SecurityContextHolderStrategy strategy) {
      return strategy.getContext().getAuthentication().getName();
    }

    private static String inNewThread(Supplier<String> work) {
      return CompletableFuture.supplyAsync(work, task -> new Thread(task).start()).join();
    }
  }

  @AfterEach
  void restore() {
    SecurityContextHolder.clearContext();
    SecurityContextHolder.setStrategyName(SecurityContextHolder.MODE_THREADLOCAL);
  }

  @ParameterizedTest
  @CsvSource({"field, 2", "helper, 2", "child, 2", "grandchild, 2", "nobody, 1"})
  void aLazyValueHasAnEntryForEachUserThatItReads(String way, int entries) {
    Contexts.with()
        .withBean(Inheriting.class)
        .withBean(Names.class)
        .run(
            context -> {
              FragmentCache cache = context.getBean(FragmentCache.class);
              Names names = context.getBean(Names.class);
              var templates = new SpringTemplateEngine();
              templates.addDialect(new CacheDialect(cache));
              for (String user : List.of("ann", "bob", "ann", "bob")) {
                SecurityContextHolder.getContext()
                    .setAuthentication(new TestingAuthenticationToken(user, ""));
                var model =
                    new Context(Locale.ROOT, Map.of("name", cache.lazy(() -> names.by(way))));
                assertThat(templates.process("<p cache:ttl='1h'>[[${name}]]</p>", model))
                    .isEqualTo(entries == 1 ? "<p>all</p>" : "<p>" + user + "</p>");
              }
              assertThat(names.loads).hasValue(entries);
            });
  }
}
