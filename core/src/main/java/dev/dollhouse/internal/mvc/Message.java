package dev.dollhouse.internal.mvc;

import dev.dollhouse.internal.block.LocaleUse;
import java.util.List;
import java.util.Locale;
import org.springframework.context.MessageSource;

/**
 * A message that a page shows.
 *
 * @param arguments the numbers among its arguments, with a mark of its position for each other one
 */
public record Message(MessageSource source, String code, List<Object> arguments)
    implements LocaleUse {
  @Override
  public String resultFor(Locale locale) {
    String text = source.getMessage(code, arguments.toArray(), null, locale);
    return text == null ? "" : '=' + text;
  }

  @Override
  public String label() {
    return "message " + code;
  }

  @Override
  public String toString() {
    return label() + arguments;
  }
}
