package dev.dollhouse.jsp;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Source;
import jakarta.servlet.jsp.JspException;
import jakarta.servlet.jsp.PageContext;
import java.io.IOException;
import java.lang.StackWalker.StackFrame;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.security.taglibs.authz.AuthenticationTag;
import org.springframework.security.taglibs.authz.JspAuthorizeTag;

/**
 * Records {@code sec:authorize} and {@code sec:authentication} as reads, so that a block is keyed
 * by their answers instead of by the user. A hit asks Spring Security again, so the application's
 * own role hierarchy and rules apply.
 *
 * <p>Normally {@link SecurityHandlers} calls this class. If Jasper does not pool tags, Spring's own
 * handler runs instead. When that handler asks who is signed in, {@link #explainsPrincipal} repeats
 * its check and records the answer.
 */
final class SecurityTags {
  private final BodyRecorder body;
  private final Map<CompiledTag, Map<String, @Nullable Object>> evaluated = new HashMap<>();

  /**
   * The call stack of each tag's first request for the principal. A tag asks several times in one
   * run, and only the first is recorded.
   */
  private final Map<CompiledTag, List<String>> firstQuestions = new HashMap<>();

  SecurityTags(BodyRecorder body) {
    this.body = body;
  }

  /** Notes the value of an attribute that is an expression. */
  void given(CompiledTag tag, String attribute, @Nullable Object value) {
    evaluated.computeIfAbsent(tag, unused -> new HashMap<>()).put(attribute, value);
  }

  /**
   * If one of the two tags is asking for the principal, records its answer and returns true.
   * Returns false for any other caller, and for a tag whose answer cannot be recorded.
   */
  boolean explainsPrincipal() {
    List<StackFrame> frames = Callers.upToPage();
    StackFrame caller = frames.get(frames.size() - 1);
    CompiledTag tag =
        Callers.isOfPage(caller)
            ? body.sources.compiled(caller.getDeclaringClass()).tagAt(caller.getLineNumber())
            : null;
    List<String> question =
        frames.stream()
            .filter(frame -> TagLibrary.of(frame.getClassName()) == TagLibrary.SECURITY)
            .map(frame -> frame.getMethodName() + frame.getByteCodeIndex())
            .toList();
    if (tag == null || !tag.isSecurityCheck() || question.isEmpty()) {
      return false;
    }
    Map<String, @Nullable Object> values = new HashMap<>(tag.literals);
    values.putAll(evaluated.getOrDefault(tag, Map.of()));
    boolean known =
        Stream.of("access", "url", "method", "property")
            .allMatch(name -> values.containsKey(name) || !tag.attributes.contains(name));
    if (!known || readsVariables(values.get("access"))) {
      body.scopes.exposeAll();
      body.render.ranUnseenCode();
      return false;
    }
    if (firstQuestions.computeIfAbsent(tag, unused -> question).equals(question)) {
      record(tag, values, caller);
    }
    return true;
  }

  private void record(CompiledTag tag, Map<String, @Nullable Object> values, StackFrame caller) {
    if (tag.is(TagLibrary.SECURITY, "JspAuthorize")) {
      authorize(
          (String) values.get("access"), (String) values.get("url"), (String) values.get("method"));
    } else {
      authentication(
          (String) values.get("property"),
          tag.attributes.contains("var") ? String.valueOf(values.get("var")) : null,
          tag.pageVariable() == null ? null : body.scopes.runningIn(caller.getDeclaringClass()));
    }
  }

  /** In {@code access}, {@code #name} is a variable of the page. */
  static boolean readsVariables(@Nullable Object access) {
    return String.valueOf(access).contains("#");
  }

  @CanIgnoreReturnValue
  boolean authorize(@Nullable String access, @Nullable String url, @Nullable String method) {
    Result allowed = body.reads.callUnchecked(new Authorize(access, url, method));
    body.reads.testPresence(allowed);
    return Boolean.TRUE.equals(allowed.value());
  }

  /**
   * Reads a property of the authentication. Returns its value, or its text if the tag writes it.
   *
   * @param variable the variable that gets the value, or null if the tag writes it
   * @param page the page context that holds the variable, or null if the variable has another or an
   *     unknown scope
   */
  @CanIgnoreReturnValue
  @Nullable Object authentication(
      @Nullable String property, @Nullable String variable, @Nullable PageContext page) {
    Result result = body.reads.callUnchecked(new Authentication(property));
    if (variable == null) {
      return body.reads.text(result, false);
    } else if (page != null
        && result.value() != null
        && result.value() != NoAuthentication.INSTANCE) {
      body.scopes.assign(page, variable, result);
    } else {
      body.reads.whole(result);
    }
    return result.value();
  }

  /**
   * The value of any property when there is no authentication. The tag then does nothing, whereas
   * it writes or assigns a null property.
   */
  enum NoAuthentication {
    INSTANCE
  }

  private record Authorize(@Nullable String access, @Nullable String url, @Nullable String method)
      implements Operation {
    @Override
    public Kind kind() {
      return Kind.CODE;
    }

    @Override
    public Object apply(Source source, @Nullable Object[] arguments) throws IOException {
      var tag = new JspAuthorizeTag();
      tag.setPageContext(BlockContext.pageOf(source));
      tag.setAccess(access);
      tag.setUrl(url);
      tag.setMethod(method);
      return tag.authorize();
    }

    @Override
    public String describe(List<String> arguments) {
      return "sec:authorize " + (access != null ? access : url);
    }
  }

  private record Authentication(@Nullable String property) implements Operation {
    private static final String VARIABLE = "dev.dollhouse.authentication";

    @Override
    public Kind kind() {
      return Kind.CODE;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) throws JspException {
      PageContext page = BlockContext.pageOf(source);
      var tag = new AuthenticationTag();
      tag.setPageContext(page);
      tag.setProperty(property);
      tag.setVar(VARIABLE);
      tag.setScope("page");
      page.setAttribute(VARIABLE, NoAuthentication.INSTANCE);
      var unused = tag.doEndTag();
      Object value = page.getAttribute(VARIABLE);
      PageScope.set(page, VARIABLE, null);
      return value;
    }

    @Override
    public String describe(List<String> arguments) {
      return String.valueOf(property);
    }
  }
}
