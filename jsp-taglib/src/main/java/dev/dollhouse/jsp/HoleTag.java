package dev.dollhouse.jsp;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.store.PlainValues;
import dev.dollhouse.internal.store.Segment;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.tagext.DynamicAttributes;
import jakarta.servlet.jsp.tagext.SimpleTagSupport;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code <cache:hole page="…"/>}: a page that is included on every request. */
public final class HoleTag extends SimpleTagSupport implements DynamicAttributes {
  private final Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
  private String page = "";

  public void setPage(String page) {
    this.page = TextNormalizer.trim(page);
  }

  @Override
  public void setDynamicAttribute(@Nullable String uri, String name, @Nullable Object value) {
    arguments.put(name, value);
  }

  @Override
  public void doTag() throws IOException {
    var context = (PageContext) getJspContext();
    if (page.isEmpty() || !arguments.values().stream().allMatch(PlainValues::isPlain)) {
      explain(context);
    }
    var hole =
        new Segment.Hole(
            page.startsWith("/") ? page : Sources.resolve(current(context), page),
            Collections.unmodifiableMap(arguments),
            Set.of());
    new PageSegmentWriter(context).play(RequestState.current(), List.of(hole));
  }

  /**
   * Returns the path of the running page. A relative hole is resolved against it at once, since a
   * hit may be written by another page.
   */
  private static String current(PageContext context) {
    var request = (HttpServletRequest) context.getRequest();
    return request.getAttribute(RequestDispatcher.INCLUDE_SERVLET_PATH) instanceof String included
        ? included
        : request.getServletPath();
  }

  private void explain(PageContext context) {
    StackWalker.StackFrame caller = requireNonNull(Callers.page());
    Sources sources = Sources.of(context.getServletContext());
    ParsedBlock.check(
        ParsedBlock.placeOf(
            caller, sources == null ? null : sources.compiled(caller.getDeclaringClass())),
        () -> {
          checkArgument(
              !page.isEmpty(),
              "the hole's page is empty. Name one, as in page=\"/WEB-INF/cart.jsp\".");
          arguments.forEach(PlainValues::argument);
          return null;
        });
  }
}
