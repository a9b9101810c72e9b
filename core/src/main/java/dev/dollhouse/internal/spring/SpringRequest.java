package dev.dollhouse.internal.spring;

import dev.dollhouse.internal.block.RequestState;
import java.util.Arrays;
import java.util.List;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/** The request that Spring is handling on this thread. */
final class SpringRequest {
  private SpringRequest() {}

  static List<String> attributes() {
    return RequestState.unwatchedOnThisThread(SpringRequest::read);
  }

  private static List<String> read() {
    RequestAttributes request = RequestContextHolder.getRequestAttributes();
    try {
      return request == null
          ? List.of()
          : Arrays.asList(request.getAttributeNames(RequestAttributes.SCOPE_REQUEST));
    } catch (IllegalStateException requestHasEnded) {
      return List.of();
    }
  }
}
