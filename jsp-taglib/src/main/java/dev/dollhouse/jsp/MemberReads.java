package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ObjectArrays;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Member;
import dev.dollhouse.internal.read.Operation.Kind;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import jakarta.el.ELClass;
import jakarta.el.ELContext;
import jakarta.el.ELException;
import jakarta.servlet.jsp.JspContext;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a property or calls a method in an expression. A hit repeats that by a method handle where
 * EL would use plain reflection, and through EL's resolver otherwise.
 */
record MemberReads(Evaluation evaluation) {
  Result property(Result base, Result name) {
    Object target = requireNonNull(base.value());
    Object key = requireNonNull(name.value());
    Accessors accessors = evaluation.body.accessors;
    // A known getter has passed the tests below already. Skip them, since testing for interfaces is
    // slow.
    Member known = key instanceof String text ? accessors.knownGetter(target, text) : null;
    if (known == null && ServletObjects.isServletObject(target)) {
      return ServletObjects.read(evaluation, base, name, null);
    }
    Result taken = byApplication(false, base, name);
    if (taken != null) {
      return taken;
    } else if (known != null) {
      return get(known, base, name);
    }
    boolean indexed =
        target instanceof Map || target instanceof List || target.getClass().isArray();
    Member ofMap = target instanceof Map ? accessors.mapGetter(target) : null;
    Member getter = !indexed && key instanceof String text ? accessors.getter(target, text) : null;
    if (ofMap != null) {
      return evaluation.invoke(ofMap, base, name);
    } else if (getter != null) {
      return get(getter, base, name);
    }
    Kind kind = indexed && evaluation.shapes.isContainer(target) ? Kind.STATE : Kind.CODE;
    return evaluation.reads.callUnchecked(resolverRead(false, base, kind), targetOf(base), name);
  }

  private Result get(Member getter, Result base, Result name) {
    evaluation.reads.test(name);
    return evaluation.invoke(getter, targetOf(base));
  }

  Result call(Result base, Result name, Result[] arguments) {
    Object target = requireNonNull(base.value());
    if (ServletObjects.isServletObject(target)) {
      return ServletObjects.read(evaluation, base, name, arguments);
    }
    Result[] rest = ObjectArrays.concat(name, arguments);
    String method = String.valueOf(name.value());
    if (Arrays.stream(arguments).anyMatch(each -> each.value() instanceof JspContext)) {
      Origin origin =
          evaluation.body.handsOverPage(base.root().describe(), "code that takes the page");
      return unseen(base, rest, origin);
    } else if (method.equals("stream")
        && (target instanceof Collection || target.getClass().isArray())) {
      // EL has streams of its own, which take lambdas.
      evaluation.body.render.ranUnseenCode();
      return unseen(base, rest, Origin.SKIPPED);
    }
    Result taken = byApplication(true, base, rest);
    if (taken != null) {
      return taken;
    }
    Accessors.Call call =
        evaluation.body.accessors.method(target, method, Result.valuesOf(arguments));
    if (call != null) {
      evaluation.reads.test(name);
      evaluation.convertAll(arguments, call.parameters());
      return evaluation.invoke(call.member(), ObjectArrays.concat(targetOf(base), arguments));
    }
    boolean computes = evaluation.shapes.isConstant(target) && Shapes.isJdk(target.getClass());
    return evaluation.reads.callUnchecked(
        resolverRead(true, base, computes ? Kind.FUNCTION : Kind.CODE),
        ObjectArrays.concat(targetOf(base), rest));
  }

  private Result unseen(Result base, Result[] rest, Origin origin) {
    evaluation.reads.whole(targetOf(base));
    Arrays.stream(rest).forEach(evaluation.reads::whole);
    Object value =
        ResolverRead.resolve(
            evaluation.context, true, requireNonNull(base.value()), Result.valuesOf(rest));
    return Result.hidden(value, origin);
  }

  /** Returns the read if one of the application's resolvers handles it, or else null. */
  private @Nullable Result byApplication(boolean isCall, Result base, Result... rest) {
    ApplicationResolvers resolvers = evaluation.body.resolvers;
    if (resolvers.isEmpty()) {
      return null;
    }
    Object target = requireNonNull(base.value());
    Object member =
        String.valueOf(
            target instanceof List || target.getClass().isArray() ? "" : rest[0].value());
    ResolverRead read = resolverRead(isCall, base, Kind.CODE);
    Result[] arguments = ObjectArrays.concat(targetOf(base), rest);
    if (resolvers.hasTaken(target, member)) {
      return evaluation.reads.callUnchecked(read, arguments);
    }
    ELContext context = evaluation.context;
    @Nullable Object[] values = Result.valuesOf(rest);
    ApplicationResolvers.Answer answer =
        resolvers.offer(
            context,
            target,
            member,
            each -> ResolverRead.ask(each, context, isCall, target, values));
    try {
      return answer == null ? null : evaluation.reads.call(read, arguments, answer::value);
    } catch (Exception e) {
      throw new ELException(e);
    }
  }

  private static ResolverRead resolverRead(boolean isCall, Result base, Kind kind) {
    return new ResolverRead(isCall, base.value() instanceof ELClass, kind);
  }

  /** Replaces EL's {@code ELClass} with its {@code Class}, which is what the engine keys. */
  private static Result targetOf(Result base) {
    return base.value() instanceof ELClass type ? Result.constant(type.getKlass()) : base;
  }
}
