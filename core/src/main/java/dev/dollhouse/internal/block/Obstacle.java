package dev.dollhouse.internal.block;

import dev.dollhouse.internal.store.Input;
import org.jspecify.annotations.Nullable;

/**
 * An opaque value that stands in the way of a complete key.
 *
 * @param input where it was read, or null if it is the value of {@code key}
 * @param changed whether it is opaque because the body changed it
 */
record Obstacle(@Nullable Input input, Class<?> type, boolean changed) {
  private static final String BINDING_RESULT = "org.springframework.validation.BindingResult.";

  String explain(String place, boolean narrowed) {
    return place
        + (narrowed ? " is cached per visitor and URL because " : " is not cached because ")
        + causeAndFix();
  }

  String causeAndFix() {
    String cause =
        " ("
            + type.getName()
            + ") "
            + (changed ? "is loaded or changed by the block. " : "has no cache key. ");
    if (input == null) {
      return "its key"
          + cause
          + "Name a saved and loaded model, or a property such as an id, in key=\"…\".";
    }
    String name = input.variable();
    if (name.startsWith(BINDING_RESULT)) {
      return new Obstacle(
              new Input(Input.Kind.BINDING, name.substring(BINDING_RESULT.length())), type, changed)
          .causeAndFix();
    }
    return switch (input.kind()) {
      case USER, PRINCIPAL, ROLES ->
          "the signed-in user has no usable id. Give the principal a name, or register a userResolver.";
      case PART -> "the part `" + name + "`" + cause + "Have it return text, a number or a model.";
      case SELECTION ->
          "its th:object"
              + cause
              + "Name its id in key=\"…\", or add its variable to ignore=\"…\" if it is the same for everyone.";
      case BINDING ->
          "the form object `"
              + name
              + "` has errors or no cache key. Move the form out of the block.";
      case VIEW, TOKEN, HEADER, PARAMETER, COOKIE, REQUEST, ROLE, CONTEXT ->
          "`" + name + "`" + cause + "Move what reads it out of the block.";
      case VARIABLE, STATUS, ATTRIBUTE, SESSION_ATTRIBUTE, APPLICATION_ATTRIBUTE ->
          "`"
              + name
              + "`"
              + cause
              + "Name it in key=\"…\", or add ignore=\""
              + name
              + "\" if it is the same for everyone.";
    };
  }
}
