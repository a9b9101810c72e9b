package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.SegmentWriter;
import dev.dollhouse.internal.store.Segment;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.jsp.PageContext;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes an entry's segments to a page, including each hole's page on the way. */
record PageSegmentWriter(PageContext page) implements SegmentWriter {
  @Override
  public void write(String text) throws IOException {
    page.getOut().write(text);
  }

  @Override
  public void render(Segment.Hole hole) throws IOException {
    ServletRequest request = page.getRequest();
    Map<String, @Nullable Object> shadowed = new HashMap<>();
    hole.arguments()
        .forEach(
            (name, value) -> {
              shadowed.put(name, request.getAttribute(name));
              request.setAttribute(name, value);
            });
    try {
      page.include(hole.reference(), false);
    } catch (ServletException e) {
      throw new IllegalStateException(
          "The hole " + hole.reference() + " failed: " + e.getMessage(), e);
    } finally {
      shadowed.forEach(request::setAttribute);
    }
  }

  @Override
  public void assign(String name, @Nullable Object value) {
    PageScope.set(page, name, value);
  }

  @Override
  public Object holes() {
    return PageSegmentWriter.class;
  }
}
