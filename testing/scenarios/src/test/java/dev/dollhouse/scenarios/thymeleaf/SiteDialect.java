package dev.dollhouse.scenarios.thymeleaf;

import dev.dollhouse.scenarios.site.Probe;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Set;
import org.thymeleaf.context.IExpressionContext;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.context.IWebContext;
import org.thymeleaf.dialect.AbstractDialect;
import org.thymeleaf.dialect.IExpressionObjectDialect;
import org.thymeleaf.expression.IExpressionObjectFactory;
import org.thymeleaf.web.servlet.IServletWebExchange;

/** Gives templates {@code #http}, {@code #probe} and {@code #selected}. */
public final class SiteDialect extends AbstractDialect
    implements IExpressionObjectDialect, IExpressionObjectFactory {
  /** Asks the context itself for what {@code th:object} selected. */
  public record Selected(ITemplateContext context) {
    public String text() {
      return String.valueOf(context.getSelectionTarget());
    }
  }

  public SiteDialect() {
    super("Site");
  }

  @Override
  public IExpressionObjectFactory getExpressionObjectFactory() {
    return this;
  }

  @Override
  public Set<String> getAllExpressionObjectNames() {
    return Set.of("http", "probe", "selected");
  }

  @Override
  public Object buildObject(IExpressionContext context, String name) {
    if (name.equals("selected")) {
      return new Selected((ITemplateContext) context);
    }
    var exchange = (IServletWebExchange) ((IWebContext) context).getExchange();
    var request = (HttpServletRequest) exchange.getNativeRequestObject();
    return name.equals("probe")
        ? Probe.of(request.getServletContext())
        : new Http(request, (HttpServletResponse) exchange.getNativeResponseObject());
  }

  @Override
  public boolean isCacheable(String name) {
    return true;
  }
}
