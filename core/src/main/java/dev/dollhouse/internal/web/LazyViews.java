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
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes a view with a {@code cache.lazy} value behave as if the controller had made the call. A
 * form binds to the loaded value. If the load fails during the view, the reply is the one that the
 * controller's failure would have had.
 */
public final class LazyViews {
  private static final String DISPATCHED =
      "org.springframework.web.servlet.DispatcherServlet.CONTEXT";

  /** The headers that describe the failed view's body, and so must be dropped with it. */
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
    // An asynchronous dispatch gets the first dispatch's wrappers, so there may be one already.
    HoldingResponse own = outer != null ? outer : new HoldingResponse(response);
    own.begin(request);
    try {
      dispatch.doFilter(request, outer != null ? response : own);
    } finally {
      own.end();
    }
  }

  /**
   * Drops the held text at the start of a forward. A forward discards what was written before it,
   * but Jetty does not tell the response's wrappers.
   */
  public static void startDispatch(ServletRequest request, ServletResponse response) {
    HoldingResponse holding = HoldingResponse.in(response);
    if (holding != null
        && RequestState.unwatchedOnThisThread(request::getDispatcherType)
            == DispatcherType.FORWARD) {
      holding.drop();
    }
  }

  /**
   * Runs the rest of the chain, and answers a lazy value's failure. In a view's own forward or
   * include, the failure is left to the outer dispatch.
   */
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
        // Without this, the page would miss the tokens that were cleared, and run the application
        // again.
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

  /**
   * Drops the failed view's body, and keeps the status and the other headers. That takes a full
   * reset, since nothing else lets an error handler use the stream after the view has taken the
   * writer.
   */
  private static void clear(HttpServletResponse response) {
    int status = response.getStatus();
    Map<String, List<String>> headers = ResponseHeaders.copyOf(response);
    headers.keySet().removeIf(OF_BODY::has);
    response.reset();
    response.setStatus(status);
    ResponseHeaders.restore(response, headers);
  }

  /**
   * Removes the attributes that the view made of its model, since an error page would not have had
   * them.
   */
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
