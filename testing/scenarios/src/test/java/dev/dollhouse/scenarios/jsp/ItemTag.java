package dev.dollhouse.scenarios.jsp;

import jakarta.servlet.jsp.jstl.core.LoopTag;
import jakarta.servlet.jsp.tagext.SimpleTagSupport;
import java.io.IOException;

/** Registers with the {@link ListTag} around it, and prints the item of the loop around it. */
public final class ItemTag extends SimpleTagSupport {
  @Override
  public void doTag() throws IOException {
    if (findAncestorWithClass(this, ListTag.class) instanceof ListTag list) {
      list.items++;
    } else if (findAncestorWithClass(this, LoopTag.class) instanceof LoopTag loop) {
      getJspContext().getOut().print(loop.getCurrent());
    }
  }
}
