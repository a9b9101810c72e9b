package dev.dollhouse.internal.web;

import com.google.common.base.Throwables;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.block.LazyFailure;
import dev.dollhouse.internal.block.LazyValue;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.Names;
import dev.dollhouse.internal.mvc.SpringFailures;
import dev.dollhouse.internal.spring.SpringErrors;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets a dispatch treat a lazy value as it would the value itself: a form binds to it, and its
 * failure during the view ends as the failure of the call would.
 */
public final class LazyViews {
  private static final String DISPATCHED =
      "org.springframework.web.servlet.DispatcherServlet.CONTEXT";

  /** What the view that failed has said of its own body. */
  private static final Names OF_BODY =
      Names.of("Content-Type", "Content-Language", "Content-Length");

  private final @Nullable SpringFailures spring = PageLocale.HAS_MVC ? new SpringFailures() : null;

  /** Runs a dispatch with a response that is not committed while a lazy value may still fail. */
  public static void hold(
      DispatcherType type,
      FilterChain dispatch,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException, ServletException {
    if (type == DispatcherType.INCLUDE) {
      dispatch.doFilter(request, response);
      return;
    }
    HoldingResponse outer = HoldingResponse.in(response);
    if (outer != null && type == DispatcherType.FORWARD) {
      dispatch.doFilter(request, response);
      // The container ends the reply after a forward.
      outer.end();
      return;
    }
    // An asynchronous dispatch is given the wrappers of the first one.
    HoldingResponse own = outer != null ? outer : new HoldingResponse(response);
    own.begin(request);
    try {
      dispatch.doFilter(request, outer != null ? response : own);
    } finally {
      own.end();
    }
  }

  /** A forward discards what was written before it. Jetty does not tell the wrappers of that. */
  public static void startDispatch(ServletRequest request, ServletResponse response) {
    HoldingResponse holding = HoldingResponse.in(response);
    if (holding != null
        && RequestState.unwatchedOnThisThread(request::getDispatcherType)
            == DispatcherType.FORWARD) {
      holding.drop();
    }
  }

  /** Runs the rest of the chain. A view's own forward or include leaves a failure to its caller. */
  public void run(
      DispatcherType type,
      FilterChain chain,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException, ServletException {
    boolean ofView = isOfView(type, request);
    if (ofView && spring != null && LazyValue.isInUse()) {
      RequestState.<@Nullable Void>unwatchedOnThisThread(
          () -> {
            bindLazyValues(request);
            return null;
          });
    }
    try {
      chain.doFilter(request, response);
    } catch (IOException | ServletException | RuntimeException thrown) {
      LazyFailure failure = LazyFailure.causing(thrown);
      if (failure == null || response.isCommitted() || ofView) {
        throw thrown;
      }
      Throwable error = failure.error();
      clear(response);
      ServletExchange exchange = ServletExchange.of(request);
      if (exchange != null && exchange.page != null) {
        // What was cleared may have held tokens, which the page would otherwise run again for.
        exchange.page.giveUp(PageStorability.FAILED);
      }
      if (spring != null && request.getAttribute(DISPATCHED) != null) {
        removeModel(request, failure.attributesAtCall());
        spring.answer(error, request, response);
        return;
      }
      Throwables.throwIfInstanceOf(error, IOException.class);
      Throwables.throwIfInstanceOf(error, ServletException.class);
      Throwables.throwIfUnchecked(error);
      throw new ServletException(error);
    }
  }

  private static boolean isOfView(DispatcherType type, HttpServletRequest request) {
    return type == DispatcherType.INCLUDE
        || (type == DispatcherType.FORWARD && request.getAttribute(DISPATCHED) != null);
  }

  /** Spring hands a JSP its binding results as attributes. */
  private static void bindLazyValues(HttpServletRequest request) {
    for (String name : Collections.list(request.getAttributeNames())) {
      Object value = name.startsWith(Frameworks.BINDING_RESULT) ? request.getAttribute(name) : null;
      Object bound = SpringErrors.seeingThroughLazy(value);
      if (bound != value) {
        request.setAttribute(name, bound);
      }
    }
  }

  /** Only a reset lets a handler write bytes after the view has taken the writer. */
  private static void clear(HttpServletResponse response) {
    int status = response.getStatus();
    Map<String, List<String>> headers = new LinkedHashMap<>();
    for (String name : response.getHeaderNames()) {
      if (!OF_BODY.has(name)) {
        headers.put(name, List.copyOf(response.getHeaders(name)));
      }
    }
    response.reset();
    response.setStatus(status);
    headers.forEach(
        (name, values) -> {
          response.setHeader(name, values.get(0));
          values.stream().skip(1).forEach(value -> response.addHeader(name, value));
        });
  }

  /** The view has made attributes of its model, which an error page would not have had. */
  private static void removeModel(HttpServletRequest request, List<String> before) {
    for (String name : Collections.list(request.getAttributeNames())) {
      boolean isNew =
          !before.isEmpty() && !before.contains(name) && !FrameworkAttributes.matches(name);
      if (isNew || request.getAttribute(name) instanceof LazyValue) {
        request.removeAttribute(name);
      }
    }
  }
}
