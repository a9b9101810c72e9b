package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ObjectArrays;
import dev.dollhouse.internal.block.ReadRecorder;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Portable;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.read.Service;
import dev.dollhouse.internal.read.Source;
import jakarta.el.ELContext;
import jakarta.el.FunctionMapper;
import jakarta.servlet.jsp.JspContext;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.el.lang.EvaluationContext;
import org.apache.el.parser.AstFunction;
import org.apache.el.parser.AstMethodParameters;
import org.apache.el.parser.Node;
import org.jspecify.annotations.Nullable;

/**
 * A call of a tag library's function. A hit repeats it like any static method, unless it is given
 * the page context. Its first argument is its {@link Name}, by which {@code ignore} can skip it.
 */
record FunctionCall(String name, Method method, Kind kind) implements Operation, Portable {
  private static final String JSTL = "org.apache.taglibs.standard.functions.Functions";

  /**
   * Makes a function a service, so that {@code ignore} can name it. Its value is the function's
   * class.
   */
  private record Name(String name, Class<?> type) implements Service {
    @Override
    public boolean isScoped() {
      return false;
    }

    @Override
    public Object apply(Source source, @Nullable Object[] arguments) {
      return type;
    }
  }

  private record Published(
      String name, Class<?> type, String method, List<Class<?>> parameters, Kind kind)
      implements Form {
    @Override
    public FunctionCall restore(Place place) throws NoSuchMethodException {
      return new FunctionCall(
          name, type.getMethod(method, parameters.toArray(Class<?>[]::new)), kind);
    }
  }

  @Override
  public Form portable(Source source) {
    return new Published(
        name,
        method.getDeclaringClass(),
        method.getName(),
        List.of(method.getParameterTypes()),
        kind);
  }

  static Result record(Evaluation evaluation, String name, Method method, Result[] arguments) {
    ReadRecorder reads = evaluation.reads;
    Class<?> type = method.getDeclaringClass();
    if (type.getName().equals(JSTL)) {
      // The collection's own method is quicker to repeat.
      Accessors.Call size =
          method.getName().equals("length") && arguments[0].value() instanceof Collection<?> items
              ? evaluation.body.accessors.method(items, "size", Result.NO_ARGUMENTS)
              : null;
      if (size != null) {
        return evaluation.invoke(size.member(), arguments);
      }
      return reads.callUnchecked(
          new FunctionCall(name, method, kindInJstl(evaluation.shapes, arguments)), arguments);
    } else if (Arrays.stream(arguments).anyMatch(each -> each.value() instanceof JspContext)) {
      Origin origin = evaluation.body.handsOverPage(name, "a function that takes the page");
      Arrays.stream(arguments).forEach(reads::whole);
      return Result.hidden(
          call(name, method, evaluation.context, Result.valuesOf(arguments), 0), origin);
    }
    return reads.callUnchecked(
        new FunctionCall(name, method, Kind.CODE),
        ObjectArrays.concat(reads.service(new Name(name, type), type), arguments));
  }

  /**
   * JSTL's functions depend on their arguments alone, but {@code fn:length} uses up an iterator.
   */
  private static Kind kindInJstl(Shapes shapes, Result[] arguments) {
    Object first = arguments[0].value();
    return shapes.isScalar(first)
        ? Kind.FUNCTION
        : shapes.isContainer(requireNonNull(first)) ? Kind.STATE : Kind.CODE;
  }

  /**
   * Returns the index of the first real argument. JSTL's functions are called without a {@link
   * Name}.
   */
  private int firstArgument() {
    return method.getDeclaringClass().getName().equals(JSTL) ? 0 : 1;
  }

  @Override
  public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
    return call(name, method, BlockContext.elContextOf(source), arguments, firstArgument());
  }

  /** Calls a function through the container's EL, which knows how to pass varargs. */
  private static @Nullable Object call(
      String name, Method method, ELContext context, @Nullable Object[] arguments, int first) {
    Node parameters = new AstMethodParameters(0);
    for (int i = arguments.length - 1; i >= first; i--) {
      parameters.jjtAddChild(new Operator.Operand(arguments[i]), i - first);
    }
    var function = new AstFunction(0);
    function.setPrefix(name.substring(0, name.indexOf(':')));
    function.setLocalName(name.substring(name.indexOf(':') + 1));
    function.jjtAddChild(parameters, 0);
    var functions =
        new FunctionMapper() {
          @Override
          public Method resolveFunction(String prefix, String localName) {
            return method;
          }
        };
    return function.getValue(new EvaluationContext(context, functions, null));
  }

  @Override
  public String describe(List<String> arguments) {
    return name
        + '('
        + String.join(", ", arguments.subList(firstArgument(), arguments.size()))
        + ')';
  }
}
