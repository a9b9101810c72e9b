package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.LocaleUse.Format;
import dev.dollhouse.internal.web.PageLocale;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.dialect.IPostProcessorDialect;
import org.thymeleaf.dialect.IPreProcessorDialect;
import org.thymeleaf.engine.TemplateModel;
import org.thymeleaf.standard.StandardDialect;
import org.thymeleaf.templatemode.TemplateMode;
import org.thymeleaf.util.ProcessorConfigurationUtils;

/**
 * The ways in which a template uses the locale, found by scanning its source. A guest page needs
 * them to know which locales can share an entry. Anything unrecognized counts as {@link
 * Format#ANY}.
 *
 * @param hasMessages whether the template looks up messages, each of which {@link WatchedMessages}
 *     reports
 * @param hasArguments whether a message may have arguments
 */
record LocaleUses(Set<Format> formats, boolean hasMessages, boolean hasArguments) {
  private static final boolean HAS_SPRING =
      Frameworks.has("org.thymeleaf.spring6.messageresolver.SpringMessageResolver");

  private static final Pattern HELPER = Pattern.compile("#(\\w+)(?:\\s*\\.\\s*(\\w+))?");
  private static final Pattern ARGUMENTS = Pattern.compile("#\\{[^\"]*?\\(|#messages");

  /** The helpers that do not use the locale, or whose use of it is recorded at run time. */
  private static final Set<String> WITHOUT_LOCALE =
      Set.of(
          "lists",
          "arrays",
          "sets",
          "maps",
          "aggregates",
          "bools",
          "objects",
          "uris",
          "ids",
          "object",
          "conversions",
          "messages",
          "fields",
          "mvc",
          "requestdatavalues",
          "authentication",
          "authorization");

  private static final Pattern DATE_PATTERN = Pattern.compile("(?s)[^,]*,\\s*'([^']*)'\\s*");
  private static final Pattern NUMERIC_FIELD =
      Pattern.compile(
          "year|month|day|hour|minute|second|millisecond|createNow|createToday|formatISO");
  private static final Pattern FIXED_POINTS =
      Pattern.compile(
          "(?s)[^,]*(,\\s*(\\d+|'(POINT|COMMA|NONE|WHITESPACE)')\\s*)*,\\s*'(POINT|COMMA|NONE|WHITESPACE)'\\s*");

  static LocaleUses in(TemplateModel model) {
    String whole = Templates.source(model);
    String source = expressionsIn(whole);
    Set<String> helpers =
        model.getConfiguration().getExpressionObjectFactory().getAllExpressionObjectNames();
    Set<Format> formats = EnumSet.noneOf(Format.class);
    for (Matcher helper = HELPER.matcher(source); helper.find(); ) {
      if (helpers.contains(helper.group(1)) && !WITHOUT_LOCALE.contains(helper.group(1))) {
        formats.add(formatOf(helper.group(1), helper.group(2), argumentsAt(source, helper.end())));
      }
    }
    // Spring's request context has the locale too.
    if (source.contains("RequestContext")
        || SourceBlock.tags(model)
            .flatMap(Rewrites::processors)
            .anyMatch(each -> isForeign(ProcessorConfigurationUtils.unwrap(each)))) {
      formats.add(Format.ANY);
    }
    formats.remove(Format.NONE);
    return new LocaleUses(
        formats,
        whole.contains("#{") || source.contains("#messages"),
        ARGUMENTS.matcher(whole).find());
  }

  /** Returns the variable expressions alone, since a link or a style may have a {@code #} too. */
  private static String expressionsIn(String source) {
    var expressions = new StringBuilder();
    int depth = 0;
    for (int i = 1; i < source.length(); i++) {
      char next = source.charAt(i);
      if (next == '{'
          && (depth > 0 || source.charAt(i - 1) == '$' || source.charAt(i - 1) == '*')) {
        depth++;
      }
      if (depth > 0) {
        expressions.append(next);
        depth -= next == '}' ? 1 : 0;
      }
    }
    return expressions.toString();
  }

  private static Format formatOf(String helper, @Nullable String method, String arguments) {
    if (method == null || !Helpers.isFunctional(helper)) {
      return Format.ANY;
    } else if (!Helpers.usesLocale(helper, method)) {
      return Format.NONE;
    } else if (helper.equals("strings")) {
      return Format.CASE;
    } else if (helper.equals("numbers")) {
      return !method.equals("formatDecimal") && !method.equals("formatInteger")
          ? Format.ANY
          : FIXED_POINTS.matcher(arguments).matches() ? Format.DIGITS : Format.NUMBERS;
    }
    Matcher pattern = DATE_PATTERN.matcher(arguments);
    return method.equals("format") && pattern.matches()
        ? Format.ofDatePattern(pattern.group(1))
        : NUMERIC_FIELD.matcher(method).matches() ? Format.DIGITS : Format.ANY;
  }

  /**
   * Returns the arguments of the call that starts at a position, leaving out what is in nested
   * parentheses.
   */
  private static String argumentsAt(String source, int start) {
    var arguments = new StringBuilder();
    int depth = 0;
    for (int i = start; i < source.length() && (depth > 0 || i == start); i++) {
      char next = source.charAt(i);
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
      if (depth == 1 && i > start) {
        arguments.append(next);
      }
    }
    return arguments.toString();
  }

  /**
   * Tells whether a template engine has code that may use the locale, whatever its templates say.
   */
  static boolean areHiddenBy(IEngineConfiguration engine) {
    return !StandardDialect.PREFIX.equals(engine.getStandardDialectPrefix())
        || engine.getLinkBuilders().stream().anyMatch(LocaleUses::isForeign)
        || engine.getTextProcessors(TemplateMode.HTML).stream()
            .map(ProcessorConfigurationUtils::unwrap)
            .anyMatch(LocaleUses::isForeign)
        || engine.getTemplateBoundariesProcessors(TemplateMode.HTML).stream()
            .map(ProcessorConfigurationUtils::unwrap)
            .anyMatch(LocaleUses::isForeign)
        || engine.getDialects().stream()
            .anyMatch(
                each ->
                    each instanceof IPreProcessorDialect || each instanceof IPostProcessorDialect);
  }

  private static boolean isForeign(Object code) {
    String type = code.getClass().getName();
    return Stream.of("org.thymeleaf.", Rewrites.LAYOUT_DIALECT, CacheDialect.class.getPackageName())
        .noneMatch(type::startsWith);
  }

  void reportTo(PageLocale page, IEngineConfiguration engine) {
    formats.forEach(page::use);
    if (hasMessages && !(HAS_SPRING && WatchedMessages.install(engine))) {
      page.use(Format.ANY);
    }
    if (hasArguments) {
      page.useIfBlockReads(ViewInputs.LOCALE);
    }
  }
}
