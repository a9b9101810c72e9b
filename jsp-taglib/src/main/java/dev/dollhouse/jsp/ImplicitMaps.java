package dev.dollhouse.jsp;

import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.store.Input;
import jakarta.el.ELContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.jsp.PageContext;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code param.x}, {@code pageScope.x} and the like during a miss, without using EL's maps.
 * Those maps may read all parameters at once, or answer from a copy that was made before the block.
 */
final class ImplicitMaps {
  private static final String CLASSES = "jakarta.servlet.jsp.el.ImplicitObjectELResolver$";

  /**
   * The maps' names, the most used first. {@code cookie} is assumed if none matches, since looking
   * it up may read all cookies.
   */
  private static final List<String> NAMES =
      List.of(
          "param",
          "requestScope",
          "sessionScope",
          "pageScope",
          "header",
          "applicationScope",
          "paramValues",
          "headerValues",
          "initParam");

  private ImplicitMaps() {}

  static boolean isImplicitMap(Object base) {
    // Every property of every expression comes through here, and an interface is slow to test for.
    return base.getClass().getName().startsWith(CLASSES) && base instanceof Map;
  }

  static @Nullable Object read(
      ELContext context, BodyRecorder body, PageContext page, Map<?, ?> map, String key) {
    var request = (HttpServletRequest) page.getRequest();
    String name =
        NAMES.stream()
            .filter(each -> context.getELResolver().getValue(context, null, each) == map)
            .findFirst()
            .orElse("cookie");
    return switch (name) {
      case "param" -> request.getParameter(key);
      case "paramValues" -> request.getParameterValues(key);
      case "header" -> request.getHeader(key);
      case "headerValues" ->
          request.getHeader(key) == null
              ? null
              : Collections.list(request.getHeaders(key)).toArray(String[]::new);
      case "pageScope", "applicationScope" -> {
        Result attribute =
            body.attributes.read(
                page,
                name.equals("pageScope") ? Input.Kind.VARIABLE : Input.Kind.APPLICATION_ATTRIBUTE,
                key);
        body.reads.whole(attribute);
        yield attribute.value();
      }
      case "cookie" -> {
        body.state.saw(new Input(Input.Kind.COOKIE, key));
        yield body.state.unwatched(() -> map.get(key));
      }
      default -> map.get(key);
    };
  }
}
