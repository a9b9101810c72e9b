package dev.dollhouse.thymeleaf;

import java.security.Principal;
import java.util.Enumeration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.web.servlet.IServletWebApplication;
import org.thymeleaf.web.servlet.IServletWebExchange;
import org.thymeleaf.web.servlet.IServletWebRequest;
import org.thymeleaf.web.servlet.IServletWebSession;

/**
 * Records that code has asked the exchange for the session. Its other methods only delegate, since
 * the request's wrapper records those reads.
 */
record WatchedExchange(IServletWebExchange raw, RecordingContext watcher)
    implements IServletWebExchange {
  @Override
  public IServletWebSession getSession() {
    watcher.saw(ViewInputs.HAS_SESSION);
    return raw.getSession();
  }

  @Override
  public IServletWebRequest getRequest() {
    return raw.getRequest();
  }

  @Override
  public IServletWebApplication getApplication() {
    return raw.getApplication();
  }

  @Override
  public @Nullable Principal getPrincipal() {
    return raw.getPrincipal();
  }

  @Override
  public Locale getLocale() {
    return raw.getLocale();
  }

  @Override
  public @Nullable String getContentType() {
    return raw.getContentType();
  }

  @Override
  public @Nullable String getCharacterEncoding() {
    return raw.getCharacterEncoding();
  }

  @Override
  public Enumeration<String> getAttributeNames() {
    return raw.getAttributeNames();
  }

  @Override
  public @Nullable Object getAttributeValue(String name) {
    return raw.getAttributeValue(name);
  }

  @Override
  public void setAttributeValue(String name, @Nullable Object value) {
    raw.setAttributeValue(name, value);
  }

  @Override
  public String transformURL(String url) {
    return raw.transformURL(url);
  }

  @Override
  public Object getNativeRequestObject() {
    return raw.getNativeRequestObject();
  }

  @Override
  public Object getNativeResponseObject() {
    return raw.getNativeResponseObject();
  }
}
