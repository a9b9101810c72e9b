package dev.dollhouse.thymeleaf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.dollhouse.FragmentCache;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.standard.StandardDialect;

/** Engines that have no standard dialect, or have it under another prefix. */
class OtherDialectsTest {
  private final FragmentCache cache = FragmentCache.builder().release("test").build();
  private final AtomicInteger renders = new AtomicInteger();

  @AfterEach
  void closeCache() {
    cache.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <cache:fragment ttl='1h' key='a'><b my:count>x</b></cache:fragment>      | <b>1</b>               | <b>1</b>
          <cache:fragment ttl='1h' my:count>x</cache:fragment>                     | 1                      | 1
          a<cache:fragment ttl='1h'/>b                                             | ab                     | ab
          <p cache:ttl='1h' each='x' my:count>x</p>                                | <p each='x'>1</p>      | <p each='x'>1</p>
          <p cache:ttl='1h'><cache:hole><b my:count>x</b></cache:hole></p>         | <p><b>1</b></p>        | <p><b>2</b></p>
          <p cache:ttl='1h'><b cache:hole with='x' my:count>x</b></p>              | <p><b with='x'>1</b></p> | <p><b with='x'>2</b></p>
          """)
  void blocksAndHolesNeedNoStandardDialect(String template, String first, String second) {
    assertThat(engineWithoutStandardDialect().process(template, new Context())).isEqualTo(first);
    assertThat(engineWithoutStandardDialect().process(template, new Context())).isEqualTo(second);
  }

  @Test
  void anExpressionThatNothingCanEvaluateIsAMistake() {
    assertThatThrownBy(
            () ->
                engineWithoutStandardDialect()
                    .process("<p cache:ttl='1h' cache:key='${id}'></p>", new Context()))
        .hasStackTraceContaining(":1: key holds an expression")
        .hasStackTraceContaining("Add StandardDialect");
  }

  @Test
  void theStandardDialectMayHaveAnotherPrefix() {
    TemplateEngine engine = engineWithoutStandardDialect();
    engine.addDialect("t", new StandardDialect());
    String template =
        "<cache:fragment ttl='1h' t:each='n : ${ {1, 2} }'>[[${n}]]<b my:count></b></cache:fragment>";

    for (int i = 0; i < 2; i++) {
      assertThat(engine.process(template, new Context())).isEqualTo("1<b>1</b>2<b>2</b>");
    }
  }

  private TemplateEngine engineWithoutStandardDialect() {
    var engine = new TemplateEngine();
    engine.setDialects(Set.of(countingDialect(), new CacheDialect(cache)));
    return engine;
  }

  /** {@code my:count} writes how often it has run. */
  private AttributeDialect countingDialect() {
    return new AttributeDialect(
        "count",
        2000,
        (context, element) -> element.setBody(Integer.toString(renders.incrementAndGet()), false));
  }
}
