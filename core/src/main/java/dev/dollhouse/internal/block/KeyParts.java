package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.dollhouse.internal.block.Render.Part;
import dev.dollhouse.internal.block.Render.Role;
import dev.dollhouse.internal.block.Render.Value;
import dev.dollhouse.internal.key.CollectionViews;
import dev.dollhouse.internal.key.KeyBuilder;
import dev.dollhouse.internal.key.Lazy;
import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.key.Sequences;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Element;
import dev.dollhouse.internal.read.Inspection;
import dev.dollhouse.internal.read.Keying;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Service;
import dev.dollhouse.internal.read.TraceWriter;
import dev.dollhouse.internal.store.Input;
import java.security.Principal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the key of a finished render apart again, for dev mode. It repeats no read and loads
 * nothing. The request state must be muted.
 */
final class KeyParts {
  /** The names that applications give to the variable that holds the visitor. */
  private static final Pattern VISITOR =
      Pattern.compile(
          "me|.*(?:user|principal|account|auth(?:entication)?|profile|viewer|visitor|session)",
          Pattern.CASE_INSENSITIVE);

  private static final List<Keying> KEYINGS =
      List.of(Keying.ADDRESS, Keying.COLUMN, Keying.MODEL, Keying.NAMED);

  private final Block block;
  private final Engine engine;
  private final Shapes shapes;
  private final RequestState state;
  private final Scope scope;
  private final TraceWriter written;
  private final KeyBuilder trial;
  private final Set<String> textsInKey;

  /** Whether the entry is one user's own, so that anything in it may be about that user. */
  private final boolean isPersonal;

  private final Map<String, Part> parts = new LinkedHashMap<>();

  KeyParts(BlockRender render) {
    this.block = render.block;
    this.engine = block.engine;
    this.shapes = engine.shapes;
    this.state = render.state;
    this.scope = render.scope;
    this.written = render.recorder().reads().keys().written();
    this.isPersonal =
        block.isPersonal
            || render
                .recorder()
                .reads()
                .keys()
                .inputs()
                .anyMatch(Set.of(Input.USER, Input.PRINCIPAL)::contains);
    this.trial = render.key.fresh();
    this.textsInKey = textsIn(scope.key()).collect(Collectors.toSet());
  }

  /** Returns what the block declares and then its reads, with one part for each name. */
  List<Part> list() {
    for (int i = 0; i < scope.key().size(); i++) {
      addWhole(scope.nameOfKey(i), Role.DECLARED, null, scope.key().get(i));
    }
    for (Input input : block.declared) {
      addWhole(
          input.label(), Role.DECLARED, input, scope.keyable(state.value(engine, scope, input)));
    }
    for (Result result : written.keyed()) {
      Input root = result.root().input();
      if (Input.THREAD_LOCALS.equals(root)) {
        // The key has one digest of them all.
        engine
            .environment()
            .threadLocals(state, true)
            .forEach(
                (name, value) ->
                    addWhole(Part.THREAD_LOCAL + name, Role.VALUE, Input.THREAD_LOCALS, value));
      } else if (result.operation() == LazyValue.Read.KEY) {
        addCaptured(result);
      } else if (root != null && root.kind() == Input.Kind.PARAMETER) {
        // Each template engine has its own wrapper for a parameter's values.
        addWhole(root.label(), Role.VALUE, root, written.valueOf(result.root()));
      } else if (!written.isKeyed(result, Keying.NARROWED)
          && !(result.operation() instanceof OpaqueCode)) {
        addRead(result);
      }
    }
    return List.copyOf(parts.values());
  }

  private void addWhole(String name, Role role, @Nullable Input input, @Nullable Object value) {
    boolean isPrivate =
        isPersonal
            || isVisitor(value)
            || (input == null ? VISITOR.matcher(name).matches() : isPrivate(input));
    List<Value> values = valuesOf(value, input == null ? Keying.NAMED : Keying.CONTENT, "");
    add(
        new Part(
            name,
            role,
            name,
            input,
            tagOf(value),
            input == null || isInKey(value),
            isPrivate,
            isListOfModels(value),
            values));
  }

  /**
   * Adds a lazy value's place and what it captured. The captured variables have no names at run
   * time, so all count as private.
   */
  private void addCaptured(Result key) {
    var lazy = (LazyValue<?>) requireNonNull(key.arguments().get(0).value());
    String name = key.describe();
    add(
        new Part(
            name,
            Role.CHOICE,
            name,
            null,
            "",
            true,
            false,
            false,
            valuesOf(lazy.toString(), Keying.CONTENT, "")));
    List<Object> values = lazy.call(state).values();
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      String part = "captured value " + (i + 1) + " of " + name;
      add(
          new Part(
              part,
              Role.VALUE,
              part,
              null,
              tagOf(value),
              true,
              true,
              false,
              valuesOf(value, Keying.CONTENT, "")));
    }
  }

  private void addRead(Result result) {
    Result variable = nearest(result, this::isData);
    Result item = nearest(result, each -> each.operation() instanceof Element);
    Result owner = item != null ? item : variable;
    Object value = written.valueOf(result);
    Keying keying =
        KEYINGS.stream()
            .filter(each -> written.isKeyed(result, each))
            .findFirst()
            .orElse(Keying.CONTENT);
    String name = nameOf(result);
    add(
        new Part(
            name,
            roleOf(result, owner),
            variable == null ? name : nameOf(variable),
            variable == null ? null : variable.input(),
            variable == null ? "" : tagOf(variable.value()),
            isInKey(value),
            isPersonal || isPrivate(result),
            item != null || isListOfModels(value),
            valuesOf(value, keying, owner == null ? "" : tagOf(owner.value()))));
  }

  private void add(Part part) {
    parts.merge(part.name(), part, KeyParts::merge);
  }

  private static Part merge(Part first, Part second) {
    if (first.isFolded() && second.isFolded() && first.role() != Role.DECLARED) {
      first.values().addAll(second.values());
      return first;
    }
    // JSP looks for one name in several scopes, and finds it in the last.
    return first.role() == Role.DECLARED || first.values().get(0).value() != null ? first : second;
  }

  private static String nameOf(Result result) {
    String name = result.describe();
    return result.arguments().isEmpty()
        ? name
        : name.replaceFirst("^th:object\\.(.*)", "*{$1}")
            .replaceFirst("^session:(?=\\w+[.\\[])", "session.");
  }

  /** Returns the first result that passes a test, among a read and all that it was made from. */
  private static @Nullable Result nearest(Result result, Predicate<Result> test) {
    Result found = test.test(result) ? result : null;
    for (int i = 0; found == null && i < result.arguments().size(); i++) {
      found = nearest(result.arguments().get(i), test);
    }
    return found;
  }

  private boolean isData(Result result) {
    Object value = result.value();
    return result.input() != null && (value == null || !engine.environment().isService(value));
  }

  private Role roleOf(Result result, @Nullable Result owner) {
    Operation operation = requireNonNull(result.operation());
    if (operation == Inspection.SIZE || operation.kind() == Operation.Kind.FIXED) {
      return Role.CHOICE;
    } else if (operation.branches()) {
      return Role.TEST;
    } else if (written.isKeyed(result, Keying.COLUMN)) {
      return Role.COLUMN;
    }
    boolean whole =
        owner == null
            || owner == result
            || (operation == Inspection.TEXT && owner == result.arguments().get(0));
    return whole ? Role.VALUE : Role.PROPERTY;
  }

  /** The application's code, even a getter that computes, may have asked who the visitor is. */
  private boolean isPrivate(Result result) {
    return nearest(
            result,
            each -> {
              Operation operation = each.operation();
              Input input = each.input();
              return (operation != null && operation.kind() == Operation.Kind.CODE)
                  || operation instanceof Service
                  || (input != null && isPrivate(input))
                  || isVisitor(each.value());
            })
        != null;
  }

  private static boolean isPrivate(Input input) {
    return switch (input.kind()) {
      case VARIABLE, ATTRIBUTE -> VISITOR.matcher(input.variable()).matches();
      case USER, PRINCIPAL, COOKIE, HEADER, SESSION_ATTRIBUTE, TOKEN, CONTEXT, VIEW -> true;
      case REQUEST -> !input.equals(Input.URL) && !input.equals(Input.PATH);
      default -> false;
    };
  }

  private boolean isVisitor(@Nullable Object value) {
    return value instanceof Principal || (value != null && engine.environment().isScoped(value));
  }

  /**
   * Tells whether the block's {@code key} holds a value. It compares texts, since the controller
   * may have passed the same value to {@code key} under another name.
   */
  private boolean isInKey(@Nullable Object value) {
    List<String> texts = textsIn(value).toList();
    return !scope.key().isEmpty()
        && (texts.isEmpty() || texts.stream().anyMatch(textsInKey::contains));
  }

  private Stream<String> textsIn(@Nullable Object value) {
    if (value == null || shapes.isScalar(value)) {
      return Stream.ofNullable(value).map(String::valueOf);
    }
    return itemsOf(value).stream().flatMap(item -> item == value ? Stream.empty() : textsIn(item));
  }

  /** Returns the items of a list, set or array that is in memory, and none for any other value. */
  private List<@Nullable Object> itemsOf(@Nullable Object value) {
    return value != null
            && !(value instanceof Map)
            && shapes.isContainer(value)
            && CollectionViews.lazyIn(shapes, value) == null
        ? Sequences.itemsOf(value)
        : List.of();
  }

  private boolean isListOfModels(@Nullable Object value) {
    List<@Nullable Object> items = itemsOf(value);
    return !items.isEmpty() && !tagOf(items.get(0)).isEmpty();
  }

  private List<Value> valuesOf(@Nullable Object value, Keying keying, String owner) {
    List<Value> values = new ArrayList<>();
    if (isListOfModels(value)) {
      itemsOf(value).forEach(item -> values.add(valueOf(item, keying, tagOf(item))));
    } else {
      values.add(valueOf(value, keying, owner));
    }
    return values;
  }

  private Value valueOf(@Nullable Object value, Keying keying, String owner) {
    trial.clear();
    var unused = keying.add(trial, value);
    Object lazy = value == null ? null : CollectionViews.lazyIn(shapes, value);
    return new Value(
        lazy == null || Lazy.isLoaded(lazy) ? value : null,
        tagOf(value),
        owner,
        trial.identity(),
        trial.version());
  }

  private String tagOf(@Nullable Object value) {
    return value == null ? "" : Strings.nullToEmpty(ModelTags.tagAsLoaded(shapes, value));
  }
}
