package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;
import static org.thymeleaf.standard.expression.StandardExpressions.STANDARD_VARIABLE_EXPRESSION_EVALUATOR_ATTRIBUTE_NAME;

import com.google.common.reflect.Reflection;
import dev.dollhouse.internal.key.BoundedMap;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.context.IExpressionContext;
import org.thymeleaf.dialect.IProcessorDialect;
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.processor.IProcessor;
import org.thymeleaf.processor.element.IElementProcessor;
import org.thymeleaf.processor.templateboundaries.ITemplateBoundariesProcessor;
import org.thymeleaf.standard.expression.IStandardVariableExpression;
import org.thymeleaf.standard.expression.IStandardVariableExpressionEvaluator;
import org.thymeleaf.standard.expression.OGNLVariableExpressionEvaluator;
import org.thymeleaf.standard.expression.StandardExpressionExecutionContext;
import org.thymeleaf.standard.serializer.IStandardJavaScriptSerializer;
import org.thymeleaf.standard.serializer.StandardSerializers;
import org.thymeleaf.util.ProcessorConfigurationUtils;

/** What is known of one template engine's expressions and dialects. Thread-safe. */
final class Expressions {
  /**
   * Bounds the cache, since preprocessing ({@code __…__}) can produce any number of expressions.
   */
  private static final int MAX_EXPRESSIONS = 20_000;

  private static final List<String> KNOWN_DIALECTS =
      List.of("org.thymeleaf.", Rewrites.LAYOUT_DIALECT, "dev.dollhouse.thymeleaf.");

  final IEngineConfiguration real;

  /** The configuration that a body is given, whose evaluator records. */
  final IEngineConfiguration recording;

  final IStandardVariableExpressionEvaluator evaluator;
  final Uses uses = new Uses();
  final boolean isSpel;

  /** Whether the application has link builders of its own. */
  final boolean hasCustomLinks;

  /**
   * Whether the application has message resolvers of its own, which may read a loop's variables.
   */
  final boolean hasCustomMessages;

  /**
   * Whether the application has processors of its own: for elements, and for text and other events.
   */
  private final boolean hasCustomTags;

  final boolean hasCustomTexts;

  /** The classes of those link builders and processors. */
  final List<Class<?>> customCode;

  private final boolean isKnownLanguage;
  private final BoundedMap<Source, Node> parsed = new BoundedMap<>(MAX_EXPRESSIONS);

  /**
   * The key of a parsed expression. It includes the mode, since a node remembers the calls that
   * Thymeleaf allowed in that mode.
   */
  private record Source(
      String text, boolean onSelection, StandardExpressionExecutionContext mode) {}

  /** A value that has been written as JavaScript already. */
  record Script(String text) {}

  Expressions(IEngineConfiguration configuration) {
    this.real = configuration;
    Map<String, Object> attributes = new HashMap<>(configuration.getExecutionAttributes());
    this.evaluator =
        (IStandardVariableExpressionEvaluator)
            attributes.getOrDefault(
                STANDARD_VARIABLE_EXPRESSION_EVALUATOR_ATTRIBUTE_NAME,
                (IStandardVariableExpressionEvaluator) Expressions::refuse);
    String language = evaluator.getClass().getName();
    this.isSpel =
        language.startsWith("org.thymeleaf.")
            && language.endsWith(".SPELVariableExpressionEvaluator");
    this.isKnownLanguage = isSpel || evaluator.getClass() == OGNLVariableExpressionEvaluator.class;
    attributes.put(
        STANDARD_VARIABLE_EXPRESSION_EVALUATOR_ATTRIBUTE_NAME,
        (IStandardVariableExpressionEvaluator)
            (context, expression, mode) ->
                context instanceof RecordingContext own
                    ? own.record(expression, mode)
                    : evaluator.evaluate(context, expression, mode));
    var serializer =
        (IStandardJavaScriptSerializer)
            attributes.get(StandardSerializers.STANDARD_JAVASCRIPT_SERIALIZER_ATTRIBUTE_NAME);
    attributes.put(
        StandardSerializers.STANDARD_JAVASCRIPT_SERIALIZER_ATTRIBUTE_NAME,
        (IStandardJavaScriptSerializer)
            (value, writer) -> {
              if (value instanceof Script script) {
                new PrintWriter(writer).write(script.text());
              } else {
                requireNonNull(serializer).serializeValue(value, writer);
              }
            });
    this.recording =
        Reflection.newProxy(
            IEngineConfiguration.class,
            (proxy, method, arguments) ->
                method.getName().equals("getExecutionAttributes")
                    ? attributes
                    : method.invoke(configuration, arguments));
    this.hasCustomLinks = configuration.getLinkBuilders().stream().anyMatch(Expressions::isCustom);
    this.hasCustomMessages =
        configuration.getMessageResolvers().stream().anyMatch(Expressions::isCustom);
    List<IProcessor> custom =
        configuration.getDialectsOfType(IProcessorDialect.class).stream()
            .filter(Expressions::isCustom)
            .flatMap(dialect -> dialect.getProcessors(dialect.getPrefix()).stream())
            .filter(Expressions::isCustom)
            .toList();
    this.customCode =
        Stream.concat(
                custom.stream(),
                configuration.getLinkBuilders().stream().filter(Expressions::isCustom))
            .<Class<?>>map(Object::getClass)
            .distinct()
            .toList();
    this.hasCustomTags = custom.stream().anyMatch(IElementProcessor.class::isInstance);
    this.hasCustomTexts =
        custom.stream()
            .anyMatch(
                each ->
                    !(each instanceof IElementProcessor
                        || each instanceof ITemplateBoundariesProcessor));
  }

  private static Object refuse(
      IExpressionContext context,
      IStandardVariableExpression expression,
      StandardExpressionExecutionContext mode) {
    throw new TemplateProcessingException(
        "\""
            + expression.getExpression()
            + "\" cannot be evaluated. Add Thymeleaf's StandardDialect to the engine.");
  }

  private static boolean isCustom(Object part) {
    return KNOWN_DIALECTS.stream().noneMatch(part.getClass().getName()::startsWith);
  }

  /**
   * Tells whether a processor of an unknown dialect runs on a tag. Such a processor may read
   * anything.
   */
  boolean runsCustomCode(IProcessableElementTag tag) {
    return hasCustomTags
        && Rewrites.processors(tag)
            .map(ProcessorConfigurationUtils::unwrap)
            .anyMatch(Expressions::isCustom);
  }

  Node parse(String text, boolean onSelection, StandardExpressionExecutionContext mode) {
    return parsed.get(new Source(text, onSelection, mode), this::parse);
  }

  private Node parse(Source source) {
    // A conversion, as in ${{price}}, uses the property's annotations. Thymeleaf sees those only if
    // it evaluates the whole expression.
    return isKnownLanguage && !source.mode().getPerformTypeConversion()
        ? NodeParser.parse(source.text(), isSpel, source.onSelection())
        : NodeParser.whole(source.text(), isSpel);
  }
}
