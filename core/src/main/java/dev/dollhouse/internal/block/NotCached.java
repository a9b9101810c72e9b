package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import org.jspecify.annotations.Nullable;

/**
 * Why a render is not stored. The cause is the words that follow "is not cached because", and the
 * fix is a sentence.
 */
public sealed interface NotCached {
  /** For a {@link NothingToFix} whose cause is not worth telling. */
  @SuppressWarnings("ClassInitializationDeadlock") // The record has no static state.
  NotCached NOTHING_TO_FIX = new NothingToFix("a part of the page cannot be stored");

  /** For an entry that {@link Admission} has turned away. */
  @SuppressWarnings("ClassInitializationDeadlock")
  NotCached NOT_ADMITTED = new NothingToFix("it is stored when it is asked for again");

  String cause();

  String fix();

  /** Returns the cause in a few words, for a header. */
  default String summary() {
    return cause();
  }

  /** A reason that passes by itself, or that another block has warned of. It gives no warning. */
  record NothingToFix(String cause) implements NotCached {
    @Override
    public String fix() {
      return "";
    }
  }

  /** The body does something that a hit would leave undone. */
  record SideEffect(String summary, String fix) implements NotCached {
    @Override
    public String cause() {
      return summary + ", which a hit would not";
    }
  }

  /** The body reads or writes something that no entry can stand for. */
  record Unsupported(String cause, String fix) implements NotCached {}

  /** The render is too large or too deep. */
  record OverLimit(String summary, String fix) implements NotCached {
    @Override
    public String cause() {
      return summary + ", which is the limit";
    }
  }

  /**
   * A value is handed on whole, and has no key.
   *
   * @param name how the author wrote it, or null for the value of {@code key}
   * @param input the variable or part of the request that it came from, if any
   */
  record Opaque(@Nullable String name, @Nullable Input input, Class<?> type) implements NotCached {
    private static final String READ_PROPERTIES =
        "Read the properties that the block needs, instead of passing it on whole.";

    static Opaque of(Input input, @Nullable Object value) {
      String name = input.variable();
      return name.startsWith(Frameworks.BINDING_RESULT)
          ? of(
              new Input(Input.Kind.BINDING, name.substring(Frameworks.BINDING_RESULT.length())),
              value)
          : new Opaque(name, input, value == null ? Object.class : value.getClass());
    }

    @Override
    public String cause() {
      String noKey = " (" + type.getName() + ") has no cache key";
      if (name == null) {
        return "its key" + noKey;
      }
      return switch (input == null ? Input.Kind.VARIABLE : input.kind()) {
        case USER, PRINCIPAL, ROLES -> "the signed-in user has no usable id";
        case PART -> "the part `" + name + "`" + noKey;
        case SELECTION -> "its th:object" + noKey;
        case BINDING -> "the form object `" + name + "` has errors or no cache key";
        default -> "`" + name + "`" + noKey;
      };
    }

    @Override
    public String fix() {
      if (name == null) {
        return "Name a saved and loaded model, or a property such as an id, in key=\"…\".";
      } else if (input == null) {
        return READ_PROPERTIES;
      }
      return switch (input.kind()) {
        case USER, PRINCIPAL, ROLES -> "Give the principal a name, or register a userResolver.";
        case PART -> "Have it return text, a number or a model.";
        case SELECTION ->
            "Add its variable to ignore=\"…\" if key and vary cover all that it depends on.";
        case BINDING -> "Move the form out of the block.";
        case SESSION_ATTRIBUTE -> READ_PROPERTIES;
        case VARIABLE, ATTRIBUTE, APPLICATION_ATTRIBUTE ->
            "Add ignore=\"" + input.variable() + "\" if key and vary cover all that it depends on.";
        default -> "Move what reads it out of the block.";
      };
    }
  }
}
