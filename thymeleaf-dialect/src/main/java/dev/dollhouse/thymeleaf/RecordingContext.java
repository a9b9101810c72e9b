package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.internal.block.LoopStatus;
import dev.dollhouse.internal.block.RenderRecorder;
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
import org.thymeleaf.templatemode.TemplateMode;

/**
 * Stands in for Thymeleaf's context during a miss, and reports what the body reads from it. Every
 * expression language goes through these methods.
 */
sealed class RecordingContext implements IEngineContext permits RecordingWebContext {
  /** Plumbing that every SpEL expression reads. */
  private static final String SPEL_CONTEXT = "thymeleaf::EvaluationContext";

  final View view;
  private final IEngineContext raw;
  private @Nullable RenderRecorder reads;
  private @Nullable IExpressionObjects expressionObjects;
  private @Nullable Map<Input, @Nullable Object> definitions;

  /** The variable recorded last, which a body usually reads several times in a row. */
  private @Nullable String lastName;

  private @Nullable Object lastValue;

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
    return context instanceof RecordingContext watcher ? watcher.raw : (IEngineContext) context;
  }

  void reportTo(@Nullable RenderRecorder target) {
    reads = target;
    lastName = null;
    // An expression object may remember what it read for the last render.
    expressionObjects = null;
  }

  @Nullable RenderRecorder reads() {
    return reads;
  }

  void noteDefinitionsIn(Map<Input, @Nullable Object> target) {
    definitions = target;
  }

  final void saw(Input input) {
    if (reads != null) {
      reads.saw(input);
    }
  }

  @Override
  public @Nullable Object getVariable(String name) {
    Object value = peek(name);
    if (name.equals(SPEL_CONTEXT) || (value == lastValue && name.equals(lastName))) {
      return value;
    }
    if (reads != null && !Views.isPlumbing(name)) {
      if (name.equals(SpringBindings.VARIABLE) && value != null) {
        return SpringBindings.watched(value, reads);
      }
      Object given = record(reads, name, value);
      if (given != value) {
        return given;
      } else if (!(value instanceof ILazyContextVariable)) {
        lastName = name;
        lastValue = value;
      }
    }
    if (value instanceof ILazyContextVariable<?> lazy) {
      value = lazy.getValue();
      if (reads != null) {
        reads.shows(value);
      }
    }
    return value;
  }

  /** Returns what to give the body: the value, or something that reports how it is used. */
  private static @Nullable Object record(
      RenderRecorder target, String name, @Nullable Object value) {
    Input input = ViewInputs.of(name);
    LoopStatus status = Statuses.of(value);
    if (status == null && input.kind() != Input.Kind.VIEW) {
      return target.read(input, value);
    } else if (target.defines(input, value)) {
      return value;
    } else if (status != null) {
      return status.reportingTo(target, name);
    }
    target.saw(input);
    return value;
  }

  private @Nullable Object peek(String name) {
    view.mute();
    try {
      return view.variable(name);
    } finally {
      view.unmute();
    }
  }

  private void recordPresence(String name) {
    if (reads != null && !Views.isPlumbing(name) && !name.equals(SpringBindings.VARIABLE)) {
      if (record(reads, name, peek(name)) instanceof LoopStatus status) {
        // Whether there is a status at all shows in any of its properties.
        var unused = status.isOdd();
      }
    }
  }

  @Override
  public boolean containsVariable(String name) {
    recordPresence(name);
    return view.unwatched(() -> raw.containsVariable(name));
  }

  @Override
  public boolean isVariableLocal(String name) {
    recordPresence(name);
    return raw.isVariableLocal(name);
  }

  @Override
  public Set<String> getVariableNames() {
    saw(ViewInputs.VARIABLE_NAMES);
    return view.unwatched(raw::getVariableNames);
  }

  @Override
  public void setVariable(String name, @Nullable Object value) {
    view.mute();
    try {
      if (reads != null && !Views.isPlumbing(name)) {
        Input input = ViewInputs.of(name);
        if (!reads.hasDefined(input)) {
          reads.define(input, view.variable(name));
        }
      }
      if (definitions != null && !Views.isPlumbing(name)) {
        definitions.put(ViewInputs.of(name), value);
      }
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

  @Override
  public boolean hasSelectionTarget() {
    if (reads != null) {
      reads.read(Input.SELECTION, view.selection());
    }
    return raw.hasSelectionTarget();
  }

  @Override
  public @Nullable Object getSelectionTarget() {
    return hasSelectionTarget() ? raw.getSelectionTarget() : null;
  }

  @Override
  public void setSelectionTarget(@Nullable Object target) {
    if (reads != null) {
      reads.define(Input.SELECTION, view.selection());
    }
    raw.setSelectionTarget(target);
    if (definitions != null) {
      definitions.put(Input.SELECTION, view.selection());
    }
  }

  @Override
  public void setTemplateData(TemplateData included) {
    TemplateData owner = raw.getTemplateData();
    // Inlining in another mode passes the same template again, with only its mode changed.
    boolean inlining =
        included.getTemplateResource() == owner.getTemplateResource()
            && included.getTemplateMode() != owner.getTemplateMode();
    if (reads != null && !inlining) {
      String reference = Templates.reference(owner, included);
      reads.include(reference, requireNonNullElse(view.digestOf(reference), ""));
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
    List<TemplateData> stack = raw.getTemplateStack();
    // Every insertion asks for its size, only to stop endless recursion.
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
    if (reads != null) {
      reads.refuseBlocks(
          "it numbers ids with #ids, as th:field does for a checkbox or radio button, and a hit would not advance the count."
              + " Give the element its own th:id.");
    }
    return raw.getIdentifierSequences();
  }

  @Override
  public IExpressionObjects getExpressionObjects() {
    if (expressionObjects == null) {
      expressionObjects =
          new ExpressionObjects(this, getConfiguration().getExpressionObjectFactory());
    }
    return expressionObjects;
  }

  @Override
  public @Nullable String getMessage(
      Class<?> origin, String key, Object[] parameters, boolean representAbsent) {
    Set<IMessageResolver> resolvers = getConfiguration().getMessageResolvers();
    String message = first(resolvers, each -> each.resolveMessage(this, origin, key, parameters));
    return message != null || !representAbsent
        ? message
        : first(
            resolvers,
            each -> each.createAbsentMessageRepresentation(this, origin, key, parameters));
  }

  @Override
  public String buildLink(String base, Map<String, Object> parameters) {
    String link =
        first(getConfiguration().getLinkBuilders(), each -> each.buildLink(this, base, parameters));
    // Thymeleaf has the words for a link that nothing can build.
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
    view.mute();
    try {
      raw.decreaseLevel();
    } finally {
      view.unmute();
    }
  }

  @Override
  public void increaseLevel() {
    raw.increaseLevel();
  }

  @Override
  public int level() {
    return raw.level();
  }

  @Override
  public Locale getLocale() {
    return raw.getLocale();
  }

  @Override
  public IEngineConfiguration getConfiguration() {
    return raw.getConfiguration();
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
    return raw.getInliner();
  }

  @Override
  public void setInliner(@Nullable IInliner inliner) {
    raw.setInliner(inliner);
  }

  @Override
  public void setElementTag(@Nullable IProcessableElementTag tag) {
    raw.setElementTag(tag);
  }

  @Override
  public List<IProcessableElementTag> getElementStackAbove(int level) {
    return raw.getElementStackAbove(level);
  }
}
