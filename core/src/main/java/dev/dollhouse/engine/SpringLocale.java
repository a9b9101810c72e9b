package dev.dollhouse.engine;

import java.util.List;
import org.springframework.context.i18n.LocaleContextHolder;

/** The locale and time zone that Spring's formatters use on this thread. */
final class SpringLocale {
  private SpringLocale() {}

  static List<Object> current() {
    return List.of(LocaleContextHolder.getLocale(), LocaleContextHolder.getTimeZone());
  }
}
