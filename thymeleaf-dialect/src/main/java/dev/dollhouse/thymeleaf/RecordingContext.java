package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.LazyValue;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.web.Views;
import java.util.AbstractList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.context.ILazyContextVariable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.context.IdentifierSequences;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.expression.ExpressionObjects;
import org.thymeleaf.expression.IExpressionObjects;
import org.thymeleaf.inline.IInliner;
import org.thymeleaf.messageresolver.IMessageResolver;
import org.thymeleaf.model.IModelFactory;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.standard.expression.IStandardVariableExpression;
import org.thymeleaf.standard.expression.StandardExpressionExecutionContext;
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Stands in for Thymeleaf's context while a block's body renders. It sees reads in two ways.
 *
 * <p>Expressions: {@link #getConfiguration} returns a configuration whose evaluator calls {@link
 * #record}, which passes the expression to the {@link ExpressionRecorder}.
 *
 * <p>Everything else: when a processor or other code asks for a variable, the locale or the
 * template stack, the method reports that input before it answers.
 */
sealed class RecordingContext implements IEngineContext permits RecordingWebContext {
  final View view;
  private final IEngineContext raw;
  private @Nullable ExpressionRecorder body;
  private @Nullable IExpressionObjects expressionObjects;
  private @Nullable Map<Input, Result> definitions;

  /**
   * The operands of the read that {@link #evaluate} is running. They hide variables with the same
   * names.
   */
  private List<String> argumentNames = List.of();

  private @Nullable Object[] arguments = {};
  private boolean evaluating;

  /** How many templates {@link #getTemplateStack} shows. */
  private int templateDepth = Integer.MAX_VALUE;

  /**
   * Counts the calls by which Thymeleaf starts on a nested model: 1 after {@code increaseLevel},
   * and 2 after a {@code setTemplateData} that follows it. See {@link #getConfiguration}.
   */
  private int startingModel;

  RecordingContext(View view) {
    this.view = view;
    this.raw = view.raw;
  }

  static RecordingContext of(View view) {
    return view.exchange != null
        ? new RecordingWebContext(view, view.exchange)
        : new RecordingContext(view);
  }

  static IEngineContext unwrap(ITemplateContext context) {
    return context instanceof RecordingContext recording ? recording.raw : (IEngineContext) context;
  }

  /** Returns a context that records nothing, and shows only the first templates of the stack. */
  static RecordingContext atDepth(View view, int templateDepth) {
    RecordingContext context = of(view);
    context.templateDepth = templateDepth;
    return context;
  }

  void reportTo(@Nullable ExpressionRecorder target) {
    body = target;
    // An expression object may remember what it read for the last render.
    expressionObjects = null;
  }

  @Nullable ExpressionRecorder body() {
    return body;
  }

  @Nullable RenderRecorder recorder() {
    return body == null ? null : body.render;
  }

  void noteDefinitionsIn(@Nullable Map<Input, Result> target) {
    definitions = target;
  }

  final void saw(Input input) {
    if (body != null) {
      body.render.saw(input);
    }
  }

  /** Evaluates an expression of the template. */
  @Nullable Object record(
      IStandardVariableExpression expression, StandardExpressionExecutionContext mode) {
    if (body != null && !evaluating && !body.render.isInRepeatedCall()) {
      return body.evaluate(expression, mode);
    } else if (body != null) {
      body.render.ranUnseenCode();
    }
    return view.expressions().evaluator.evaluate(this, expression, mode);
  }

  /**
   * Has the template engine evaluate an expression, in which some names stand for the given values.
   */
  @Nullable Object evaluate(
      IStandardVariableExpression expression,
      StandardExpressionExecutionContext mode,
      List<String> names,
      @Nullable Object[] values) {
    List<String> namesBefore = argumentNames;
    @Nullable Object[] before = arguments;
    boolean was = evaluating;
    argumentNames = names;
    arguments = values;
    evaluating = true;
    try {
      return view.expressions().evaluator.evaluate(this, expression, mode);
    } finally {
      argumentNames = namesBefore;
      arguments = before;
      evaluating = was;
    }
  }

  /**
   * Makes the next {@link #getConfiguration} return Thymeleaf's own, for a handler that is about to
   * be created.
   */
  void startModel() {
    startingModel = 2;
  }

  /**
   * Returns the recording configuration, except to a new template handler. A handler checks that
   * its configuration is that of each model, so it needs the real one. Thymeleaf creates a handler
   * just after it has given a new level a template, as for an inlined script.
   */
  @Override
  public IEngineConfiguration getConfiguration() {
    boolean forHandler = startingModel == 2;
    startingModel = 0;
    return forHandler || body == null ? raw.getConfiguration() : view.expressions().recording;
  }

  @Override
  public @Nullable Object getVariable(String name) {
    int argument = argumentNames.indexOf(name);
    if (argument >= 0) {
      return arguments[argument] instanceof LazyValue<?> own ? own.forView() : arguments[argument];
    }
    Object value = view.peek(name);
    RenderRecorder recorder = Views.isFrameworkAttribute(name) ? null : recorder();
    if (recorder != null && name.equals(SpringBindings.VARIABLE)) {
      return value == null ? null : SpringBindings.watched(value, recorder);
    } else if (recorder != null) {
      value = record(recorder, name, value);
    }
    if (value instanceof LazyValue<?> own) {
      return own.forView();
    } else if (value instanceof ILazyContextVariable<?> lazy) {
      value = lazy.getValue();
      if (recorder != null) {
        recorder.ranUnseenCode();
        recorder.tagFrom(value);
      }
    }
    return value;
  }

  /**
   * Records a variable's read, and returns the value to give the caller. For a CSRF token or the
   * like, that is a placeholder.
   */
  @CanIgnoreReturnValue
  private static @Nullable Object record(
      RenderRecorder recorder, String name, @Nullable Object value) {
    Input input = ViewInputs.of(name);
    if (input.kind() != Input.Kind.VIEW || recorder.scope().local(input) != null) {
      return recorder.read(input, value);
    }
    recorder.saw(input);
    return value;
  }

  private void recordPresence(String name) {
    RenderRecorder recorder = recorder();
    if (recorder != null
        && !Views.isFrameworkAttribute(name)
        && !name.equals(SpringBindings.VARIABLE)) {
      record(recorder, name, view.peek(name));
    }
  }

  @Override
  public boolean containsVariable(String name) {
    int argument = argumentNames.indexOf(name);
    if (argument < 0) {
      recordPresence(name);
    }
    return (argument >= 0 && arguments[argument] != null)
        || view.unwatched(() -> raw.containsVariable(name));
  }

  @Override
  public boolean isVariableLocal(String name) {
    int argument = argumentNames.indexOf(name);
    if (argument < 0) {
      recordPresence(name);
    }
    return raw.isVariableLocal(name) || (argument >= 0 && arguments[argument] != view.peek(name));
  }

  @Override
  public Set<String> getVariableNames() {
    saw(ViewInputs.VARIABLE_NAMES);
    return view.unwatched(raw::getVariableNames);
  }

  @Override
  public void setVariable(String name, @Nullable Object value) {
    if (Views.isFrameworkAttribute(name) || (body == null && definitions == null)) {
      set(name, value);
    } else {
      define(
          ViewInputs.of(name),
          name,
          body == null ? Result.constant(value) : body.locals.originOf(value));
    }
  }

  /**
   * Sets a variable to the result of a read. If the input is {@link Input#SELECTION}, sets the
   * selection.
   */
  void define(Input input, String name, Result result) {
    if (body != null) {
      body.locals.define(raw.level(), input, result);
    }
    if (definitions != null) {
      definitions.put(input, result);
    }
    if (input.kind() == Input.Kind.SELECTION) {
      raw.setSelectionTarget(result.value());
    } else {
      set(name, result.value());
    }
  }

  private void set(String name, @Nullable Object value) {
    view.mute();
    try {
      raw.setVariable(name, value);
    } finally {
      view.unmute();
    }
  }

  @Override
  public void setVariables(@Nullable Map<String, Object> variables) {
    if (variables != null) {
      variables.forEach(this::setVariable);
    }
  }

  @Override
  public void removeVariable(String name) {
    setVariable(name, null);
  }

  private @Nullable Object selection() {
    int argument = argumentNames.indexOf(Input.SELECTION.name());
    if (view.state != null) {
      // A lookup sets an item's variables, and its selection, only when code asks for one.
      view.state.beforeAttributeRead();
    }
    if (argument < 0 && body != null) {
      body.render.read(Input.SELECTION, view.selection());
    }
    return argument < 0 ? view.selection() : arguments[argument];
  }

  @Override
  public boolean hasSelectionTarget() {
    return selection() != View.NoSelection.ABSENT;
  }

  @Override
  public @Nullable Object getSelectionTarget() {
    Object selection = selection();
    return selection instanceof View.NoSelection ? null : selection;
  }

  @Override
  public void setSelectionTarget(@Nullable Object target) {
    define(
        Input.SELECTION, "", body == null ? Result.constant(target) : body.locals.originOf(target));
  }

  @Override
  public void setTemplateData(TemplateData included) {
    TemplateData owner = raw.getTemplateData();
    // Inlining in another mode passes the same template again, with only its mode changed.
    boolean inlining =
        included.getTemplateResource() == owner.getTemplateResource()
            && included.getTemplateMode() != owner.getTemplateMode();
    startingModel = startingModel == 1 ? 2 : 0;
    if (body != null && !inlining) {
      String reference = Templates.reference(owner, included);
      body.render.include(reference, requireNonNullElse(view.digestOf(reference), ""));
    }
    raw.setTemplateData(included);
  }

  @Override
  public TemplateData getTemplateData() {
    saw(ViewInputs.TEMPLATE);
    return raw.getTemplateData();
  }

  @Override
  public List<TemplateData> getTemplateStack() {
    List<TemplateData> all = raw.getTemplateStack();
    List<TemplateData> stack = all.subList(0, Math.min(all.size(), templateDepth));
    // Every insertion asks for the stack's size, only to stop endless recursion. So only get()
    // counts as a read.
    return new AbstractList<>() {
      @Override
      public TemplateData get(int index) {
        saw(ViewInputs.TEMPLATE_STACK);
        return stack.get(index);
      }

      @Override
      public int size() {
        return stack.size();
      }
    };
  }

  @Override
  public List<IProcessableElementTag> getElementStack() {
    saw(ViewInputs.ELEMENT_STACK);
    return raw.getElementStack();
  }

  @Override
  public IdentifierSequences getIdentifierSequences() {
    if (body != null) {
      body.render.refuseBlocks(
          new NotCached.Unsupported(
              "it numbers ids with #ids, as th:field does for a checkbox or radio button, and a hit would not advance the count",
              "Give the element its own th:id."));
    }
    return raw.getIdentifierSequences();
  }

  @Override
  public IExpressionObjects getExpressionObjects() {
    if (expressionObjects == null) {
      expressionObjects =
          new ExpressionObjects(this, raw.getConfiguration().getExpressionObjectFactory());
    }
    return expressionObjects;
  }

  @Override
  public @Nullable String getMessage(
      @Nullable Class<?> origin, String key, Object[] parameters, boolean representAbsent) {
    if (body != null && !body.render.isInRepeatedCall()) {
      return body.message(origin, key, parameters, representAbsent);
    }
    Set<IMessageResolver> resolvers = raw.getConfiguration().getMessageResolvers();
    String message = first(resolvers, each -> each.resolveMessage(this, origin, key, parameters));
    return message != null || !representAbsent
        ? message
        : first(
            resolvers,
            each -> each.createAbsentMessageRepresentation(this, origin, key, parameters));
  }

  @Override
  public String buildLink(String base, Map<String, Object> parameters) {
    if (body != null && view.expressions().hasCustomLinks) {
      body.render.ranUnseenCode();
    }
    String link =
        first(
            raw.getConfiguration().getLinkBuilders(),
            each -> each.buildLink(this, base, parameters));
    // If no builder can build the link, let Thymeleaf throw its own error.
    return link != null ? link : raw.buildLink(base, parameters);
  }

  private static <T> @Nullable String first(
      Set<T> candidates, Function<T, @Nullable String> answer) {
    for (T candidate : candidates) {
      String result = answer.apply(candidate);
      if (result != null) {
        return result;
      }
    }
    return null;
  }

  @Override
  public void decreaseLevel() {
    startingModel = 0;
    if (body != null) {
      body.locals.leave(raw.level());
    }
    view.mute();
    try {
      raw.decreaseLevel();
    } finally {
      view.unmute();
    }
  }

  @Override
  public void increaseLevel() {
    startingModel = 1;
    raw.increaseLevel();
  }

  @Override
  public int level() {
    return raw.level();
  }

  @Override
  public Locale getLocale() {
    saw(ViewInputs.LOCALE);
    return raw.getLocale();
  }

  @Override
  public TemplateMode getTemplateMode() {
    return raw.getTemplateMode();
  }

  @Override
  public IModelFactory getModelFactory() {
    return raw.getModelFactory();
  }

  @Override
  public @Nullable Map<String, Object> getTemplateResolutionAttributes() {
    return raw.getTemplateResolutionAttributes();
  }

  @Override
  public @Nullable IInliner getInliner() {
    if (body != null) {
      body.at(null);
    }
    return raw.getInliner();
  }

  @Override
  public void setInliner(@Nullable IInliner inliner) {
    startingModel = 0;
    raw.setInliner(inliner);
  }

  @Override
  public void setElementTag(@Nullable IProcessableElementTag tag) {
    startingModel = 0;
    if (body != null && tag != null) {
      body.at(tag);
    }
    raw.setElementTag(tag);
  }

  @Override
  public List<IProcessableElementTag> getElementStackAbove(int level) {
    return raw.getElementStackAbove(level);
  }
}
