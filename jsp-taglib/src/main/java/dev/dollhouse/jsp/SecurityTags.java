package dev.dollhouse.jsp;

import dev.dollhouse.internal.block.ReadRecorder;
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
 * Makes reads of {@code sec:authorize} and {@code sec:authentication}. When one of them asks who is
 * signed in, a second handler works out its answer, and the block is keyed by that instead of by
 * the user. A hit asks a handler again, so the application's own role hierarchy or rules count.
 */
final class SecurityTags {
  private final BodyRecorder body;
  private final Map<TagSite, Map<String, @Nullable Object>> evaluated = new HashMap<>();

  /** A tag asks several times in one run. This is where in its code each asked first. */
  private final Map<TagSite, List<String>> firstQuestions = new HashMap<>();

  SecurityTags(BodyRecorder body) {
    this.body = body;
  }

  /** Notes the value of an attribute that is an expression. */
  void given(TagSite tag, String attribute, @Nullable Object value) {
    evaluated.computeIfAbsent(tag, unused -> new HashMap<>()).put(attribute, value);
  }

  /** Tells whether it is one of the two tags that asks, and its answer has been recorded. */
  boolean explainsPrincipal() {
    List<StackFrame> frames = Callers.upToPage();
    StackFrame caller = frames.get(frames.size() - 1);
    TagSite tag =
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
    if (!known || String.valueOf(values.get("access")).contains("#")) {
      // In `access`, #name is a variable of the page.
      body.scopes.exposeAll();
      body.render.ranUnseenCode();
      return false;
    }
    if (firstQuestions.computeIfAbsent(tag, unused -> question).equals(question)) {
      record(tag, values, caller);
    }
    return true;
  }

  private void record(TagSite tag, Map<String, @Nullable Object> values, StackFrame caller) {
    ReadRecorder reads = body.reads;
    if (tag.is(TagLibrary.SECURITY, "JspAuthorize")) {
      var check =
          new Authorize(
              (String) values.get("access"),
              (String) values.get("url"),
              (String) values.get("method"));
      reads.testPresence(reads.callUnchecked(check));
      return;
    }
    Result result = reads.callUnchecked(new Authentication((String) values.get("property")));
    String variable = tag.pageVariable();
    PageContext context = body.scopes.runningIn(caller.getDeclaringClass());
    if (!tag.attributes.contains("var")) {
      reads.show(result);
    } else if (variable != null && context != null && result.value() != null) {
      body.scopes.assign(context, variable, result);
    } else {
      reads.whole(result);
    }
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
