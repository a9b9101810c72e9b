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
 * Tells which code is running around Dollhouse's, where the Servlet API gives no other way to know.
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
   * The methods of each class that ask for a writer or a stream, or hand the response to a helper.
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
   * Tells whether what lists the headers is a part of Spring or Jetty that does so for any request,
   * and wants few of them.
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
   * Tells whether a filter that is mapped ahead of Dollhouse's first is one that writes to
   * responses.
   */
  static boolean filterAheadWrites() {
    return filtersAhead()
        .anyMatch(frame -> WRITING.get(frame.getDeclaringClass()).contains(frame.getMethodName()));
  }

  /** Returns the application's filters that are mapped ahead of Dollhouse's first. */
  static Stream<StackFrame> filtersAhead() {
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
   * Returns the nearest callers that are neither Dollhouse, a wrapper of the request, nor left out.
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
   * Tells whether the container itself called a getter. It reads the whole query for every include,
   * to merge parameters and to look for {@code jsp_precompile}.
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
   * Tells whether Spring is reading, after the reply is made, only to publish that it handled a
   * request.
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
