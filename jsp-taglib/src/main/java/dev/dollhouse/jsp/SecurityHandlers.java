package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.jsp.JspException;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.tagext.Tag;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import org.apache.jasper.runtime.TagHandlerPool;
import org.jspecify.annotations.Nullable;
import org.springframework.security.taglibs.authz.AuthenticationTag;
import org.springframework.security.taglibs.authz.JspAuthorizeTag;
import org.springframework.security.web.util.TextEscapeUtils;
import org.springframework.web.util.TagUtils;

/**
 * A tag pool that replaces the handlers of Spring Security's tags. Inside a block, the replacements
 * take their answers from {@link SecurityTags}, so that a miss makes each check only once. Outside
 * a block they act as Spring's own.
 */
final class SecurityHandlers extends TagHandlerPool {
  /** Jasper keeps a page's pools in fields that are named for their tags. */
  private static final ClassValue<List<Field>> POOLS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> page) {
          return Arrays.stream(page.getDeclaredFields())
              .filter(field -> field.getType() == TagHandlerPool.class)
              .filter(field -> field.getName().matches(".*(authorize|authentication).*"))
              .filter(Field::trySetAccessible)
              .toList();
        }
      };

  private final TagHandlerPool original;

  private SecurityHandlers(TagHandlerPool original) {
    this.original = original;
  }

  /**
   * Replaces the pools for Spring Security's tags.
   *
   * @param page the servlet of a page, or the handler of a tag file
   */
  static void installIn(Object page) {
    try {
      for (Field field : POOLS.get(page.getClass())) {
        if (field.get(page) instanceof TagHandlerPool pool && !(pool instanceof SecurityHandlers)) {
          field.set(page, new SecurityHandlers(pool));
        }
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("The field was made accessible.", e);
    }
  }

  @Override
  public Tag get(Class<? extends Tag> type) throws JspException {
    if (type == JspAuthorizeTag.class) {
      return new AuthorizeHandler();
    }
    return type == AuthenticationTag.class ? new AuthenticationHandler() : original.get(type);
  }

  @Override
  public void reuse(Tag handler) {
    if (!(handler instanceof AuthorizeHandler || handler instanceof AuthenticationHandler)) {
      original.reuse(handler);
    }
  }

  @Override
  public synchronized void release() {
    original.release();
  }

  private static final class AuthorizeHandler extends JspAuthorizeTag {
    @Override
    public boolean authorizeUsingAccessExpression() throws IOException {
      BodyRecorder body = BodyRecorder.current();
      return (body == null || SecurityTags.readsVariables(getAccess()))
          ? super.authorizeUsingAccessExpression()
          : body.securityTags().authorize(getAccess(), null, null);
    }

    @Override
    public boolean authorizeUsingUrlCheck() throws IOException {
      BodyRecorder body = BodyRecorder.current();
      return body == null
          ? super.authorizeUsingUrlCheck()
          : body.securityTags().authorize(null, getUrl(), getMethod());
    }
  }

  @SuppressWarnings("serial") // It lives for one run of its tag.
  private static final class AuthenticationHandler extends AuthenticationTag {
    private @Nullable String property;
    private @Nullable String variable;
    private @Nullable Integer scope;

    @Override
    public void setProperty(String name) {
      super.setProperty(name);
      property = name;
    }

    @Override
    public void setVar(String name) {
      super.setVar(name);
      variable = name;
    }

    @Override
    public void setScope(String name) {
      super.setScope(name);
      scope = TagUtils.getScope(name);
    }

    @Override
    public int doEndTag() throws JspException {
      BodyRecorder body = BodyRecorder.current();
      if (body == null) {
        return super.doEndTag();
      }
      int target = requireNonNullElse(scope, PageContext.PAGE_SCOPE);
      Object value =
          body.securityTags()
              .authentication(
                  property, variable, target == PageContext.PAGE_SCOPE ? pageContext : null);
      if (value == SecurityTags.NoAuthentication.INSTANCE) {
        return EVAL_PAGE;
      } else if (variable == null) {
        String text = String.valueOf(value);
        writeMessage(isHtmlEscape() ? TextEscapeUtils.escapeEntities(text) : text);
      } else if (value == null && scope == null) {
        pageContext.removeAttribute(variable);
      } else {
        pageContext.setAttribute(variable, value, target);
      }
      return EVAL_PAGE;
    }
  }
}
