package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.LazyValue;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.store.Input;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import org.springframework.context.MessageSource;
import org.springframework.context.MessageSourceResolvable;
import org.springframework.ui.context.Theme;
import org.springframework.validation.Errors;
import org.thymeleaf.spring6.context.IThymeleafBindStatus;
import org.thymeleaf.spring6.context.IThymeleafRequestContext;
import org.thymeleaf.spring6.context.IThymeleafRequestDataValueProcessor;

/**
 * Reports which model attributes a block binds to. Not a dynamic proxy, which would load {@code
 * Theme}, a class that Spring 7 no longer has.
 */
@SuppressWarnings("deprecation")
record WatchedRequestContext(IThymeleafRequestContext raw, RenderRecorder reads)
    implements IThymeleafRequestContext {
  private void binds(String path) {
    int dot = path.indexOf('.');
    String name = dot < 0 ? path : path.substring(0, dot);
    var input = new Input(Input.Kind.BINDING, name);
    Object bound = SpringBindings.read(raw, name);
    if (bound instanceof LazyValue) {
      reads.read(input, bound);
    } else {
      reads.saw(input);
      reads.tagFrom(bound);
    }
    // Binding calls getters, converters and formatters.
    reads.ranUnseenCode();
  }

  /**
   * Returns the real context for a message lookup. A hit does not repeat the lookup, so the locale
   * goes into the key.
   */
  private IThymeleafRequestContext translating() {
    reads.saw(ViewInputs.LOCALE);
    return raw;
  }

  @Override
  public Map<String, Object> getModel() {
    reads.refuse(
        new NotCached.Unsupported(
            "it reads Spring's whole model", "Read the variables that it needs by name."));
    return raw.getModel();
  }

  @Override
  public IThymeleafBindStatus getBindStatus(String path) {
    binds(path);
    return raw.getBindStatus(path);
  }

  @Override
  public IThymeleafBindStatus getBindStatus(String path, boolean escape) {
    binds(path);
    return raw.getBindStatus(path, escape);
  }

  @Override
  public Optional<Errors> getErrors(String name) {
    binds(name);
    return raw.getErrors(name);
  }

  @Override
  public Optional<Errors> getErrors(String name, boolean escape) {
    binds(name);
    return raw.getErrors(name, escape);
  }

  @Override
  public MessageSource getMessageSource() {
    return translating().getMessageSource();
  }

  @Override
  public Locale getLocale() {
    reads.saw(ViewInputs.LOCALE);
    return raw.getLocale();
  }

  @Override
  public TimeZone getTimeZone() {
    reads.saw(Input.LOCALE);
    return raw.getTimeZone();
  }

  @Override
  public void changeLocale(Locale locale) {
    raw.changeLocale(locale);
  }

  @Override
  public void changeLocale(Locale locale, TimeZone zone) {
    raw.changeLocale(locale, zone);
  }

  @Override
  public void setDefaultHtmlEscape(boolean escape) {
    raw.setDefaultHtmlEscape(escape);
  }

  @Override
  public boolean isDefaultHtmlEscape() {
    return raw.isDefaultHtmlEscape();
  }

  @Override
  public Boolean getDefaultHtmlEscape() {
    return raw.getDefaultHtmlEscape();
  }

  @Override
  public String getContextPath() {
    return raw.getContextPath();
  }

  @Override
  public String getContextUrl(String url) {
    return raw.getContextUrl(url);
  }

  @Override
  public String getContextUrl(String url, Map<String, ?> parameters) {
    return raw.getContextUrl(url, parameters);
  }

  @Override
  public String getRequestPath() {
    return raw.getRequestPath();
  }

  @Override
  public String getQueryString() {
    return raw.getQueryString();
  }

  @Override
  public String getMessage(String code) {
    return translating().getMessage(code);
  }

  @Override
  public String getMessage(String code, String fallback) {
    return translating().getMessage(code, fallback);
  }

  @Override
  public String getMessage(String code, Object[] args) {
    return translating().getMessage(code, args);
  }

  @Override
  public String getMessage(String code, List<?> args) {
    return translating().getMessage(code, args);
  }

  @Override
  public String getMessage(String code, Object[] args, String fallback) {
    return translating().getMessage(code, args, fallback);
  }

  @Override
  public String getMessage(String code, List<?> args, String fallback) {
    return translating().getMessage(code, args, fallback);
  }

  @Override
  public String getMessage(String code, Object[] args, boolean escape) {
    return translating().getMessage(code, args, escape);
  }

  @Override
  public String getMessage(String code, Object[] args, String fallback, boolean escape) {
    return translating().getMessage(code, args, fallback, escape);
  }

  @Override
  public String getMessage(MessageSourceResolvable message) {
    return translating().getMessage(message);
  }

  @Override
  public String getMessage(MessageSourceResolvable message, boolean escape) {
    return translating().getMessage(message, escape);
  }

  @Override
  public Theme getTheme() {
    return raw.getTheme();
  }

  @Override
  public IThymeleafRequestDataValueProcessor getRequestDataValueProcessor() {
    return raw.getRequestDataValueProcessor();
  }
}
