package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.LocaleUse;
import dev.dollhouse.internal.mvc.Message;
import dev.dollhouse.internal.store.PlainValues;
import dev.dollhouse.internal.web.PageLocale;
import dev.dollhouse.internal.web.PageViews;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.context.MessageSource;
import org.springframework.context.MessageSourceResolvable;
import org.springframework.context.NoSuchMessageException;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.messageresolver.IMessageResolver;
import org.thymeleaf.spring6.messageresolver.SpringMessageResolver;

/** Tells a guest page of each message that Thymeleaf looks up in Spring's message source. */
record WatchedMessages(MessageSource source) implements MessageSource {
  /**
   * Wraps a template engine's message sources. Returns false if the engine has a message resolver
   * that cannot be watched.
   */
  static boolean install(IEngineConfiguration engine) {
    for (IMessageResolver each : engine.getMessageResolvers()) {
      if (!(each instanceof SpringMessageResolver resolver)
          || resolver.getMessageSource() == null) {
        return false;
      } else if (!(resolver.getMessageSource() instanceof WatchedMessages)) {
        resolver.setMessageSource(new WatchedMessages(resolver.getMessageSource()));
      }
    }
    return true;
  }

  @Override
  public String getMessage(
      String code, @Nullable Object @Nullable [] arguments, @Nullable Locale locale) {
    PageViews page = PageViews.current();
    if (page != null && locale != null) {
      report(page.locale(), code, arguments == null ? new Object[0] : arguments, locale);
    }
    try {
      return source.getMessage(code, arguments, locale);
    } catch (NoSuchMessageException e) {
      if (page != null) {
        // Thymeleaf shows a missing message as ??key_locale??, so the page depends on the whole
        // locale.
        page.locale().use(LocaleUse.Format.ANY);
      }
      throw e;
    }
  }

  private void report(PageLocale page, String code, @Nullable Object[] arguments, Locale locale) {
    List<Object> numbers = new ArrayList<>();
    for (Object argument : arguments) {
      if (argument instanceof Date
          || argument instanceof MessageSourceResolvable
          || (argument instanceof Number && !PlainValues.isPlain(argument))) {
        page.use(LocaleUse.Format.ANY);
        numbers.clear();
        break;
      }
      numbers.add(
          argument instanceof Number ? argument : argument == null ? 0 : "#" + numbers.size());
    }
    page.useMessage(new Message(source, code, numbers), locale);
  }

  @Override
  public @Nullable String getMessage(
      String code,
      @Nullable Object @Nullable [] arguments,
      @Nullable String fallback,
      @Nullable Locale locale) {
    return source.getMessage(code, arguments, fallback, locale);
  }

  @Override
  public String getMessage(MessageSourceResolvable message, @Nullable Locale locale) {
    return source.getMessage(message, locale);
  }
}
