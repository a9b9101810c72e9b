package dev.dollhouse.internal.mvc;

import com.google.common.base.Throwables;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.HandlerAdapter;
import org.springframework.web.servlet.ModelAndView;

/**
 * Has Spring MVC answer an error as if the controller had thrown it. Spring gives the errors of a
 * view to no exception handler, so the request is dispatched again, to a handler that only throws.
 */
public final class SpringFailures {
  private static final String ERROR = "dev.dollhouse.lazy-failure";

  private final Map<WebApplicationContext, Dispatcher> dispatchers = new ConcurrentHashMap<>();

  /**
   * Answers an error. The request must have been through a {@code DispatcherServlet}, and the
   * response must be empty.
   */
  public void answer(Throwable error, HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    var context =
        (WebApplicationContext)
            request.getAttribute(DispatcherServlet.WEB_APPLICATION_CONTEXT_ATTRIBUTE);
    request.setAttribute(ERROR, error);
    dispatchers.computeIfAbsent(context, Dispatcher::new).service(request, response);
  }

  @SuppressWarnings("serial") // It is never registered with a container, so it is never serialized.
  private static final class Dispatcher extends DispatcherServlet {
    Dispatcher(WebApplicationContext context) {
      super(context);
      setPublishEvents(false);
      onRefresh(context);
    }

    @Override
    public void service(HttpServletRequest request, HttpServletResponse response)
        throws IOException, ServletException {
      processRequest(request, response);
    }

    /** Skips multipart parsing, since the first dispatch has read the parts and deleted them. */
    @Override
    protected HttpServletRequest checkMultipart(HttpServletRequest request) {
      return request;
    }

    @Override
    protected HandlerAdapter getHandlerAdapter(Object handler) {
      return new Thrower();
    }
  }

  private static final class Thrower implements HandlerAdapter {
    @Override
    public boolean supports(Object handler) {
      return true;
    }

    @Override
    public ModelAndView handle(
        HttpServletRequest request, HttpServletResponse response, Object handler) throws Exception {
      var error = (Throwable) request.getAttribute(ERROR);
      Throwables.throwIfInstanceOf(error, Error.class);
      throw error instanceof Exception exception ? exception : new ServletException(error);
    }

    @Override
    @SuppressWarnings("deprecation") // Spring 6 still calls it.
    public long getLastModified(HttpServletRequest request, Object handler) {
      return -1;
    }
  }
}
