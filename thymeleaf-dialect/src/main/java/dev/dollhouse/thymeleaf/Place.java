package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNullElse;

import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.model.ITemplateEvent;

/** An element's position in its template, for messages and as a block's default name. */
record Place(String label, @Nullable String template, int line, int column) {
  private static final int MAX_NAME_LENGTH = 200;

  static Place of(ITemplateEvent tag, ITemplateContext context) {
    String template =
        requireNonNullElse(tag.getTemplateName(), context.getTemplateData().getTemplate());
    return new Place(
        fileName(template, context) + ':' + tag.getLine(),
        tag.getTemplateName(),
        tag.getLine(),
        tag.getCol());
  }

  /** Adds the suffix that the resolver added, as in {@code shop/sidebar.html}. */
  private static String fileName(String template, ITemplateContext context) {
    if (template.length() > MAX_NAME_LENGTH || template.contains("<") || template.contains("[#")) {
      return "inline-template";
    }
    for (TemplateData data : context.getTemplateStack()) {
      if (data.getTemplate().equals(template)) {
        Matcher file =
            Pattern.compile(Pattern.quote(template) + "\\.\\w+(?=\\W*$)")
                .matcher(data.getTemplateResource().getDescription());
        if (file.find()) {
          return file.group();
        }
      }
    }
    return template;
  }

  TemplateProcessingException mistake(@Nullable String causeAndFix) {
    return new TemplateProcessingException(label + ": " + causeAndFix, template, line, column);
  }

  /** Runs code that parses options, and adds this place to any mistake that it reports. */
  <T> T check(Supplier<T> reader) {
    try {
      return reader.get();
    } catch (IllegalArgumentException e) {
      throw mistake(e.getMessage());
    }
  }
}
