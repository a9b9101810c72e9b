package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Source;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.jsp.PageContext;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.springframework.context.MessageSource;
import org.springframework.context.MessageSourceResolvable;
import org.springframework.web.servlet.support.RequestContext;
import org.springframework.web.servlet.support.RequestContextUtils;

/** Looks a message up as {@code spring:message} does. Used only where that tag is. */
record SpringMessages(String code) implements Operation {
  /** Returns the codes in the value of the tag's {@code code} or {@code message}. */
  static List<String> codesOf(@Nullable Object value) {
    if (value instanceof MessageSourceResolvable message) {
      return List.of(requireNonNullElse(message.getCodes(), new String[0]));
    }
    return value == null ? List.of() : List.of(value.toString());
  }

  /** Returns the locales and time zones of Spring's tags, in a page and in what that runs. */
  static List<@Nullable Object> regionOf(PageContext page) {
    var request = (HttpServletRequest) page.getRequest();
    Locale locale = RequestContextUtils.getLocale(request);
    TimeZone zone = RequestContextUtils.getTimeZone(request);
    return page.getAttribute(SpringTags.CONTEXT) instanceof RequestContext own
        ? Arrays.asList(locale, zone, own.getLocale(), own.getTimeZone())
        : Arrays.asList(locale, zone, locale, zone);
  }

  @Override
  public Kind kind() {
    return Kind.FIXED;
  }

  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
    var block = (BlockContext) source.view();
    return block.state.unwatched(() -> find(block.page));
  }

  private @Nullable String find(PageContext page) {
    if (page.getAttribute(SpringTags.CONTEXT) instanceof RequestContext own) {
      return own.getMessageSource().getMessage(code, null, null, own.getLocale());
    }
    var request = (HttpServletRequest) page.getRequest();
    MessageSource messages =
        RequestContextUtils.findWebApplicationContext(request, page.getServletContext());
    return messages == null
        ? null
        : messages.getMessage(code, null, null, RequestContextUtils.getLocale(request));
  }

  @Override
  public String describe(List<String> arguments) {
    return "message " + code;
  }
}
