package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.RequestState;
import jakarta.servlet.ServletRequest;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the running page on the call stack, for the cases in which Jasper offers no hook. */
final class Callers {
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private Callers() {}

  /** Returns the innermost frame of a page or tag file, or null. */
  static @Nullable StackFrame page() {
    return STACK.walk(frames -> frames.filter(Callers::isOfPage).findFirst()).orElse(null);
  }

  /** Returns the frames that the innermost page has called, innermost first, and then its own. */
  static List<StackFrame> upToPage() {
    return STACK.walk(
        frames -> {
          List<StackFrame> found = new ArrayList<>();
          Iterator<StackFrame> each = frames.iterator();
          while (each.hasNext() && (found.isEmpty() || !isOfPage(found.get(found.size() - 1)))) {
            found.add(each.next());
          }
          return found;
        });
  }

  /** Returns the page that is itself calling one of the request's getters, or null. */
  static @Nullable Class<?> pageAskingRequest() {
    return STACK
        .walk(frames -> frames.filter(frame -> !isPassingOn(frame.getDeclaringClass())).findFirst())
        .filter(Callers::isOfPage)
        .map(StackFrame::getDeclaringClass)
        .orElse(null);
  }

  private static boolean isPassingOn(Class<?> type) {
    return ServletRequest.class.isAssignableFrom(type)
        || type == RequestState.class
        || type.getPackage() == Callers.class.getPackage();
  }

  static boolean isOfPage(StackFrame frame) {
    return CompiledPage.isGenerated(frame.getDeclaringClass());
  }
}
