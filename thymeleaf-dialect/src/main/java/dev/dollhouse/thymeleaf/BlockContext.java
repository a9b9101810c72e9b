package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.CacheKeyed;
import dev.dollhouse.internal.block.LoopStatus;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.Scope;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Source;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.web.PageViews;
import dev.dollhouse.thymeleaf.Inclusion.Parameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.context.ILazyContextVariable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.ITemplateEvent;
import org.thymeleaf.standard.expression.IStandardExpression;
import org.thymeleaf.standard.expression.StandardExpressionExecutionContext;
import org.thymeleaf.util.EvaluationUtils;

/**
 * The {@link Scope} through which the engine reads a Thymeleaf block's variables. There is one for
 * each time that a block runs, and so one for each item of a cached loop.
 *
 * <p>Setting a variable in Thymeleaf's context is costly, so a hit avoids it: {@link #read} answers
 * the item, its status and the element's locals from this object's fields. {@link #enter} puts them
 * into the context only when an expression must be evaluated or the body rendered.
 */
final class BlockContext implements Scope {
  private static final Object[] NO_ARGUMENTS = {};

  private final ParsedBlock parsedBlock;
  private final View view;
  private final Loop.@Nullable Items items;
  private final int index;
  private @Nullable Object status;

  /** The parameters of the fragment that an {@link EnclosingLoop} includes, and their values. */
  private List<Parameter> parameters = List.of();

  private @Nullable Object[] arguments = NO_ARGUMENTS;

  /** What attributes such as {@code th:with} and {@code th:object} defined on the element. */
  private Map<Input, Result> locals = Map.of();

  private List<@Nullable Object> key = List.of();
  private int levelBefore;
  private int entered;

  /** This scope's loop item, as a read of the enclosing block. */
  private @Nullable Result item;

  /** Set while the body is being recorded. */
  private @Nullable ExpressionRecorder body;

  private int templateDepth;

  /** False if {@code th:if} or the like dropped the element. */
  boolean shown = true;

  /** False if {@code cache:if} was false, or this request may not use the cache. */
  boolean cached;

  BlockContext(ParsedBlock parsedBlock, View view, Loop.@Nullable Items items, int index) {
    this.parsedBlock = parsedBlock;
    this.view = view;
    this.items = items;
    this.index = index;
  }

  /** Evaluates the arguments of the fragment that the block is in. */
  void bind(List<Parameter> given) {
    @Nullable Object[] values = new Object[given.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = valueOf(given.get(i).argument(), requireNonNull(items));
    }
    parameters = given;
    arguments = values;
  }

  private @Nullable Object valueOf(Inclusion.Argument argument, Loop.Items loop) {
    Object value = loop.values().get(index);
    if (loop.variable().equals(argument.variable()) && !(value instanceof ILazyContextVariable)) {
      return value;
    }
    try {
      return entered(
          () ->
              argument
                  .expression()
                  .execute(view.context, StandardExpressionExecutionContext.RESTRICTED));
    } catch (TemplateProcessingException e) {
      if (!e.hasLineAndCol()) {
        IProcessableElementTag inclusion = requireNonNull(loop.enclosing()).outer().element();
        e.setLineAndCol(inclusion.getLine(), inclusion.getCol());
      }
      throw e;
    }
  }

  /** Runs an action with this scope's variables in the context. */
  <T extends @Nullable Object> T entered(Supplier<T> action) {
    enter();
    try {
      return action.get();
    } finally {
      leave();
    }
  }

  /** Returns the position of the fragment's parameter with this name, or -1. */
  private int parameter(String name) {
    int position = arguments.length - 1;
    while (position >= 0 && !parameters.get(position).name().equals(name)) {
      position--;
    }
    return position;
  }

  void runOuterAttributes(OuterAttributes outerAttributes) {
    Map<Input, Result> defined = this.<@Nullable Map<Input, Result>>entered(outerAttributes::run);
    shown = defined != null;
    locals = requireNonNullElse(defined, Map.of());
    if (items != null) {
      items.defined().addAll(locals.keySet());
    }
  }

  boolean isInEnclosingLoop() {
    return items != null && items.enclosing() != null;
  }

  /** Returns the names of the variables that the block's own element defines. */
  Set<String> names() {
    Set<String> ofLoop = items == null ? Set.of() : items.names();
    if (locals.isEmpty()) {
      return ofLoop;
    }
    Set<String> names = new HashSet<>(ofLoop);
    locals.keySet().forEach(input -> names.add(input.name()));
    return names;
  }

  /**
   * Evaluates {@code cache:if} and then {@code cache:key}. This scope's variables are put into the
   * context only if either attribute needs them there.
   */
  void prepare() {
    boolean needsVariables =
        parsedBlock.condition() != null || (view.outer() != null && !parsedBlock.key().isEmpty());
    for (int i = 0; i < parsedBlock.key().size(); i++) {
      needsVariables |=
          !(parsedBlock.key().get(i) instanceof OptionValue.Variable
              || parsedBlock.key().get(i) instanceof OptionValue.Text);
    }
    if (needsVariables) {
      enter();
    }
    cached =
        parsedBlock.condition() == null
            || EvaluationUtils.evaluateAsBoolean(parsedBlock.condition().evaluate(view.context));
    int variant = variant();
    if (cached && (variant >= 0 || !parsedBlock.key().isEmpty())) {
      key = new ArrayList<>(parsedBlock.key().size() + 1);
      for (int i = 0; i < parsedBlock.key().size(); i++) {
        key.add(keyable(part(parsedBlock.key().get(i))));
      }
      if (variant >= 0) {
        key.add(variant);
      }
    }
    if (needsVariables) {
      leave();
    }
  }

  private @Nullable Object part(OptionValue value) {
    ExpressionRecorder outer = view.outer();
    IStandardExpression expression = outer == null ? null : value.parsed();
    if (outer != null && expression != null) {
      return outer.evaluate(expression, Use.NAMED);
    } else if (value instanceof OptionValue.Variable variable && defines(variable.input())) {
      Object item = read(variable.input());
      return item instanceof ILazyContextVariable<?> lazy ? lazy.getValue() : item;
    }
    return value.evaluate(view.context);
  }

  List<ITemplateEvent> body() {
    int variant = variant();
    return variant < 0 ? parsedBlock.body() : requireNonNull(items).loop().trimmed().get(variant);
  }

  private int variant() {
    return items == null ? -1 : items.loop().variant(index, items.values().size());
  }

  /** Puts this scope's variables into the context. Calls may nest. */
  @Override
  public void enter() {
    if (entered++ > 0) {
      return;
    }
    IEngineContext context = view.context;
    levelBefore = context.level();
    if (items == null && locals.isEmpty()) {
      return;
    }
    view.mute();
    try {
      context.increaseLevel();
      if (items != null) {
        Result item = item(items);
        define(Input.variable(items.variable()), item);
        define(Input.variable(items.status()), Result.loopStatus(status(items), item));
      }
      for (int i = 0; i < arguments.length; i++) {
        define(Input.variable(parameters.get(i).name()), Result.constant(arguments[i]));
      }
      locals.forEach(this::define);
    } finally {
      view.unmute();
    }
  }

  private Result item(Loop.Items loop) {
    if (item == null) {
      ExpressionRecorder outer = view.outer();
      Object value = loop.values().get(index);
      item =
          outer == null || loop.read() == null
              ? Result.constant(value)
              : outer.item(loop.read(), index);
    }
    return item;
  }

  private void define(Input input, Result result) {
    if (view.context instanceof RecordingContext outer) {
      outer.define(input, input.name(), result);
    } else if (input.kind() == Input.Kind.SELECTION) {
      view.context.setSelectionTarget(result.value());
    } else {
      view.context.setVariable(input.name(), result.value());
    }
  }

  @Override
  public void leave() {
    if (--entered == 0 && view.raw.level() > levelBefore) {
      view.mute();
      try {
        Renderer.unwind(view.context, levelBefore);
      } finally {
        view.unmute();
      }
    }
  }

  static BlockContext of(Source source) {
    return (BlockContext) source.view();
  }

  View view() {
    return view;
  }

  /** Returns the context in which the block's body renders and its reads are repeated. */
  RecordingContext context() {
    return view.recording();
  }

  /**
   * Returns the context to resolve messages in. Thymeleaf looks for messages beside each template
   * on the stack, so this context hides the templates that the body has included.
   */
  ITemplateContext messageContext() {
    return body == null || view.raw.getTemplateStack().size() == templateDepth
        ? view.raw
        : RecordingContext.atDepth(view, templateDepth);
  }

  /** Starts to record a render of the body, and returns the context to render it in. */
  RecordingContext begin(RenderRecorder recorder) {
    templateDepth = view.raw.getTemplateStack().size();
    body = new ExpressionRecorder(this, recorder);
    context().reportTo(body);
    return context();
  }

  void end() {
    if (body != null) {
      body.locals.settle();
    }
    body = null;
    context().reportTo(null);
  }

  @Override
  public @Nullable Result local(Input variable) {
    return body == null ? null : body.locals.get(variable);
  }

  /** Tells whether {@code key} reads a variable, and so loads it on every request if it is lazy. */
  boolean keyNames(String variable) {
    return parsedBlock.keyVariables().contains(variable);
  }

  @Override
  public String nameOfKey(int part) {
    return part < parsedBlock.key().size()
            && parsedBlock.key().get(part) instanceof OptionValue.Variable variable
        ? variable.input().name()
        : Scope.super.nameOfKey(part)
            + (parsedBlock.keyVariables().isEmpty()
                ? ""
                : " (" + String.join(", ", parsedBlock.keyVariables()) + ")");
  }

  private Object status(Loop.Items loop) {
    if (status == null) {
      int count = requireNonNullElse(loop.size(), loop.values().size());
      Object current = loop.values().get(index);
      status =
          loop.enclosing() != null
              ? IterationStatuses.of(index, count, current)
              : LoopStatus.of(index, loop.size(), index == count - 1, current);
    }
    return status;
  }

  private boolean defines(Input variable) {
    return locals.containsKey(variable)
        || (items != null
            && (variable.name().equals(items.variable())
                || variable.name().equals(items.status())
                || parameter(variable.name()) >= 0));
  }

  @Override
  public @Nullable Object read(Input input) {
    if (!locals.isEmpty() && locals.containsKey(input)) {
      Object value = requireNonNull(locals.get(input)).value();
      return value == null && input.kind() == Input.Kind.SELECTION ? View.NoSelection.NULL : value;
    }
    String name = input.name();
    return switch (input.kind()) {
      case VARIABLE -> items == null ? view.variable(name) : variable(name, items);

      case SELECTION -> view.selection();
      case BINDING -> SpringBindings.read(view.variable(SpringBindings.VARIABLE), name);
      default ->
          input.equals(ViewInputs.VARIABLE_NAMES)
              ? entered(() -> ViewInputs.read(input, view))
              : ViewInputs.read(input, view);
    };
  }

  private @Nullable Object variable(String name, Loop.Items loop) {
    int parameter = parameter(name);
    if (parameter >= 0) {
      return arguments[parameter];
    } else if (name.equals(loop.variable())) {
      return loop.values().get(index);
    }
    return name.equals(loop.status()) ? status(loop) : view.variable(name);
  }

  @Override
  public @Nullable Object keyable(@Nullable Object value) {
    return value == null || value instanceof String || value instanceof CacheKeyed
        ? value
        : ViewInputs.keyable(value, view.templates);
  }

  @Override
  public boolean isLocal(Input input) {
    return switch (input.kind()) {
      case VARIABLE -> defines(input) || view.raw.isVariableLocal(input.name());
      case SELECTION -> true;
      default -> false;
    };
  }

  @Override
  public boolean isOfItem(Input input) {
    if (items == null) {
      return false;
    }
    return (input.kind() == Input.Kind.VARIABLE && defines(input))
        || input.equals(ViewInputs.VARIABLE_NAMES)
        || items.defined().contains(input);
  }

  @Override
  public List<@Nullable Object> key() {
    return key;
  }

  @Override
  public @Nullable String digestOf(String template) {
    return view.digestOf(template);
  }

  @Override
  public void tellPageOf(Set<String> templates) {
    PageViews page = templates.isEmpty() ? null : PageViews.current();
    if (page != null) {
      templates.stream()
          .sorted()
          .forEach(each -> view.templates.pages.addFromBlock(page, each, view.raw));
    }
  }

  @Override
  public boolean isWeb() {
    return view.exchange != null;
  }

  @Override
  public boolean variablesAreAttributes() {
    return isWeb();
  }

  @Override
  public Object variables() {
    return view.raw;
  }

  @Override
  public Object templates() {
    return view.raw.getConfiguration();
  }
}
