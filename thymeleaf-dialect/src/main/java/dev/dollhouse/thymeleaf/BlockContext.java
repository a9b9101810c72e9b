package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.dollhouse.CacheKeyed;
import dev.dollhouse.internal.block.LoopStatus;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.Scope;
import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.context.ILazyContextVariable;
import org.thymeleaf.model.ITemplateEvent;
import org.thymeleaf.util.EvaluationUtils;

/** One use of a block: the element once, or one item of its loop. */
final class BlockContext implements Scope {
  private final ParsedBlock site;
  private final View view;
  private final Loop.@Nullable Items items;
  private final int index;
  private @Nullable LoopStatus status;

  /** What attributes such as {@code th:with} and {@code th:object} defined on the element. */
  private Map<Input, @Nullable Object> locals = Map.of();

  private List<@Nullable Object> key = List.of();
  private int levelBefore;

  /** False if {@code th:if} or the like dropped the element. */
  boolean shown = true;

  /** False if {@code cache:if} said so, or the cache is closed to this request. */
  boolean cached;

  BlockContext(ParsedBlock site, View view, Loop.@Nullable Items items, int index) {
    this.site = site;
    this.view = view;
    this.items = items;
    this.index = index;
  }

  void pass(OuterAttributes guard) {
    enter();
    Map<Input, @Nullable Object> defined = guard.run();
    leave();
    shown = defined != null;
    locals = requireNonNullElse(defined, Map.of());
    if (items != null) {
      items.guarded().addAll(locals.keySet());
    }
  }

  /** Returns the names of the variables that {@link #enter} sets. */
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
   * Evaluates {@code cache:if} and then {@code cache:key}, setting variables only if they need it.
   */
  void prepare() {
    boolean needsVariables = site.condition() != null;
    for (int i = 0; i < site.key().size(); i++) {
      needsVariables |=
          !(site.key().get(i) instanceof OptionValue.Variable
              || site.key().get(i) instanceof OptionValue.Text);
    }
    if (needsVariables) {
      enter();
    }
    cached =
        site.condition() == null
            || EvaluationUtils.evaluateAsBoolean(site.condition().evaluate(view.context));
    int variant = variant();
    if (cached && (variant >= 0 || !site.key().isEmpty())) {
      key = new ArrayList<>(site.key().size() + 1);
      for (int i = 0; i < site.key().size(); i++) {
        key.add(keyable(part(site.key().get(i))));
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
    if (value instanceof OptionValue.Variable variable && defines(variable.input())) {
      Object item = read(variable.input());
      return item instanceof ILazyContextVariable<?> lazy ? lazy.getValue() : item;
    }
    return value.evaluate(view.context);
  }

  List<ITemplateEvent> body() {
    int variant = variant();
    return variant < 0 ? site.body() : requireNonNull(site.loop()).trimmed().get(variant);
  }

  private int variant() {
    return items == null ? -1 : requireNonNull(site.loop()).variant(index, items.values().size());
  }

  /** Puts this use's own variables into the context. */
  void enter() {
    IEngineContext context = view.context;
    levelBefore = context.level();
    if (items == null && locals.isEmpty()) {
      return;
    }
    context.increaseLevel();
    if (items != null) {
      context.setVariable(items.variable(), items.values().get(index));
      context.setVariable(items.status(), status(items));
    }
    if (!locals.isEmpty()) {
      locals.forEach(this::define);
    }
  }

  private void define(Input input, @Nullable Object value) {
    if (input.kind() == Input.Kind.SELECTION) {
      view.context.setSelectionTarget(value == View.NoSelection.NULL ? null : value);
    } else {
      view.context.setVariable(input.name(), value);
    }
  }

  void leave() {
    Renderer.unwind(view.context, levelBefore);
  }

  private LoopStatus status(Loop.Items loop) {
    if (status == null) {
      int count = loop.values().size();
      status =
          LoopStatus.of(
              index, loop.sized() ? count : null, index == count - 1, loop.values().get(index));
    }
    return status;
  }

  private boolean defines(Input variable) {
    return locals.containsKey(variable)
        || (items != null
            && (variable.name().equals(items.variable())
                || variable.name().equals(items.status())));
  }

  @Override
  public @Nullable Object read(Input input) {
    if (!locals.isEmpty() && locals.containsKey(input)) {
      return locals.get(input);
    }
    String name = input.name();
    return switch (input.kind()) {
      case VARIABLE ->
          items != null && name.equals(items.variable())
              ? items.values().get(index)
              : items != null && name.equals(items.status()) ? status(items) : view.variable(name);
      case STATUS -> {
        Object value = read(input.holder());
        LoopStatus loop = Statuses.of(value);
        yield loop == null ? value : loop.read(input);
      }
      case SELECTION -> view.selection();
      case BINDING -> SpringBindings.read(view.variable(SpringBindings.VARIABLE), name);
      default -> ViewInputs.read(input, view);
    };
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
      case STATUS, SELECTION -> true;
      default -> false;
    };
  }

  @Override
  public boolean isOfItem(Input input) {
    if (items == null) {
      return false;
    } else if (input.kind() == Input.Kind.STATUS) {
      return isOfItem(input.holder());
    }
    return (input.kind() == Input.Kind.VARIABLE && defines(input))
        || items.guarded().contains(input);
  }

  @Override
  public List<@Nullable Object> key() {
    return key;
  }

  @Override
  public void readKey(RenderRecorder reads) {
    RecordingContext watcher = RecordingContext.of(view);
    watcher.reportTo(reads);
    for (OptionValue part : site.key()) {
      var unused = part.evaluate(watcher);
    }
  }

  @Override
  public @Nullable String digestOf(String template) {
    return view.digestOf(template);
  }

  @Override
  public Locale locale() {
    return view.raw.getLocale();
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
