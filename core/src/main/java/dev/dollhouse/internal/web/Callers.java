package dev.dollhouse.internal.web;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.dollhouse.internal.key.ClassFiles;
import dev.dollhouse.internal.key.Names;
import jakarta.servlet.ServletRequest;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Looks at the stack to tell which code is calling, for the cases where the Servlet API gives no
 * other way to know.
 */
final class Callers {
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private static final Names FRAMEWORKS =
      Names.of(
          "java.*",
          "org.apache.catalina.*",
          "org.apache.tomcat.*",
          "org.eclipse.jetty.*",
          "org.springframework.*");

  /**
   * For each class, the methods that ask for a writer or a stream, or pass the response to a
   * helper.
   */
  private static final ClassValue<Set<String>> WRITING =
      new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
          ClassNode code = ClassFiles.code(type.getClassLoader(), type.getName().replace('.', '/'));
          return code == null
              ? Set.of()
              : code.methods.stream()
                  .filter(Callers::writes)
                  .map(method -> method.name)
                  .collect(Collectors.toSet());
        }
      };

  private static final Names CONTAINERS =
      Names.of("org.apache.jasper.*", "org.apache.catalina.*", "org.eclipse.jetty.*");
  private static final Names HEADER_COPIES = Names.of("org.springframework.http.*");

  private static final Names ROUTING =
      Names.of(
          "java.*",
          "org.springframework.http.*",
          "org.springframework.web.servlet.function.DefaultServerRequest",
          "org.springframework.web.servlet.function.ServerRequest");

  private static final Names COPYING_IN_PASSING =
      Names.of(
          "org.springframework.web.filter.ForwardedHeaderFilter*",
          "org.springframework.web.cors.*",
          "org.springframework.web.servlet.mvc.method.annotation.ExtendedServletRequestDataBinder*",
          // Made by Jetty's filter that looks for a WebSocket handshake.
          "org.eclipse.jetty.ee10.servlet.ServletCoreRequest*",
          "org.eclipse.jetty.ee11.servlet.ServletCoreRequest*");

  private Callers() {}

  /**
   * Tells whether the caller is a part of Spring or Jetty that copies all headers of every request,
   * and then uses few of them.
   */
  static boolean copiesHeadersInPassing() {
    return ofRequest(1, HEADER_COPIES).stream()
        .anyMatch(frame -> COPYING_IN_PASSING.has(frame.getClassName()));
  }

  /** Tells whether Spring MVC is looking for a functional route. */
  static boolean isRouting() {
    return ofRequest(1, ROUTING).stream()
        .anyMatch(
            frame -> frame.getClassName().endsWith(".function.support.RouterFunctionMapping"));
  }

  /**
   * Tells whether a filter that runs before {@code StartFilter} has code that writes to the
   * response.
   */
  static boolean earlierFilterWrites() {
    return earlierFilters()
        .anyMatch(frame -> WRITING.get(frame.getDeclaringClass()).contains(frame.getMethodName()));
  }

  /** Returns the stack frames of the application's filters that run before {@code StartFilter}. */
  static Stream<StackFrame> earlierFilters() {
    List<StackFrame> outermostFirst = Lists.reverse(STACK.walk(Stream::toList));
    return outermostFirst.stream()
        .takeWhile(frame -> !frame.getClassName().startsWith("dev.dollhouse.servlet."))
        .filter(
            frame ->
                !FRAMEWORKS.has(frame.getClassName())
                    && frame.getDescriptor().contains("FilterChain;"));
  }

  private static boolean writes(MethodNode method) {
    return Streams.stream(method.instructions)
        .anyMatch(
            each ->
                each instanceof MethodInsnNode call
                    && (call.name.equals("getWriter")
                        || call.name.equals("getOutputStream")
                        || (call.desc.contains("ServletResponse;")
                            && !call.name.startsWith("doFilter")
                            && !call.owner.startsWith("jakarta/"))));
  }

  /**
   * Returns the nearest callers of a request's method, without Dollhouse's internals, request
   * wrappers and the classes in {@code leftOut}.
   */
  static List<StackFrame> ofRequest(int count, Names leftOut) {
    return STACK.walk(
        frames ->
            frames
                .filter(
                    frame ->
                        !frame.getClassName().startsWith("dev.dollhouse.internal.")
                            && !ServletRequest.class.isAssignableFrom(frame.getDeclaringClass())
                            && !leftOut.has(frame.getClassName()))
                .limit(count)
                .toList());
  }

  /**
   * Tells whether the container itself has called a request's getter. It reads the whole query on
   * every include, to merge parameters and to look for {@code jsp_precompile}.
   */
  static boolean isContainer() {
    return STACK
        .walk(
            frames ->
                frames
                    .skip(1)
                    .map(StackWalker.StackFrame::getDeclaringClass)
                    .filter(type -> !isPassingOn(type))
                    .findFirst())
        .filter(Callers::isOfContainer)
        .isPresent();
  }

  /**
   * Tells whether the caller is Spring, reading the request only to publish its {@code
   * RequestHandledEvent} after the reply is made.
   */
  static boolean isForAnEvent() {
    return STACK.walk(
        frames ->
            frames
                .limit(8)
                .anyMatch(frame -> frame.getMethodName().equals("publishRequestHandledEvent")));
  }

  private static boolean isPassingOn(Class<?> type) {
    return ServletRequest.class.isAssignableFrom(type) && !isOfContainer(type);
  }

  private static boolean isOfContainer(Class<?> type) {
    return CONTAINERS.has(type.getName());
  }
}
