package dev.dollhouse.internal.spring;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.context.i18n.LocaleContextHolder;

/** The locale and time zone that Spring's formatters use on this thread. */
final class SpringLocale {
  private SpringLocale() {}

  /** Returns null if the thread has none of its own. */
  static @Nullable Regional current() {
    return LocaleContextHolder.getLocaleContext() == null
        ? null
        : new Regional(LocaleContextHolder.getLocale(), LocaleContextHolder.getTimeZone().getID());
  }

  record Regional(Locale locale, String timeZone) {}
}
