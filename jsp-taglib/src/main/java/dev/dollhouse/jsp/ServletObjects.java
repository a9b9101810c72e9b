package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ObjectArrays;
import dev.dollhouse.internal.block.ReadRecorder;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.read.Source;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.JspWriter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates an expression's reads of the page context, the request, the session and the like. Those
 * objects record their own reads, so a hit need not repeat the call.
 */
final class ServletObjects {
  private ServletObjects() {}

  static boolean isServletObject(Object value) {
    return value instanceof JspContext
        || value instanceof ServletRequest
        || value instanceof ServletResponse
        || value instanceof HttpSession
        || value instanceof ServletContext
        || value instanceof JspWriter
        || ImplicitMaps.isImplicitMap(value);
  }

  /** Reads a property or, given arguments, calls a method. */
  static Result read(
      Evaluation evaluation, Result base, Result name, Result @Nullable [] arguments) {
    Object target = requireNonNull(base.value());
    ReadRecorder reads = evaluation.reads;
    Result[] rest = arguments == null ? new Result[] {name} : ObjectArrays.concat(name, arguments);
    Arrays.stream(rest).forEach(reads::whole);
    ServletRequest request = evaluation.body.page.getRequest();
    if (target instanceof HttpServletRequest
        && (arguments == null ? "userPrincipal" : "getUserPrincipal").equals(name.value())) {
      return reads.callUnchecked(Getter.PRINCIPAL);
    }
    Object value =
        ResolverRead.resolve(evaluation.context, arguments != null, target, Result.valuesOf(rest));
    // The request is a read of its own, so that a hit can repeat a bean call that takes it.
    return value == request
        ? reads.derived(Getter.REQUEST, value)
        : Result.hidden(value, Origin.SKIPPED);
  }

  /**
   * The request and the principal. A hit fetches them again, since an expression may go on to call
   * the application's code with them.
   */
  private enum Getter implements Operation {
    REQUEST,
    PRINCIPAL;

    @Override
    public Kind kind() {
      return this == REQUEST ? Kind.INPUT : Kind.CODE;
    }

    @Override
    public boolean hasTarget() {
      return false;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      var request = (HttpServletRequest) BlockContext.pageOf(source).getRequest();
      return this == REQUEST ? request : request.getUserPrincipal();
    }

    @Override
    public String describe(List<String> arguments) {
      return this == REQUEST ? "pageContext.request" : "pageContext.request.userPrincipal";
    }
  }
}
