package dev.dollhouse.internal.read;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.key.KeyBuilder;
import org.jspecify.annotations.Nullable;

/** How the result of a read goes into the key. */
public enum Keying {
  NONE,
  /** Text, a number or the like. */
  CONSTANT,
  /**
   * A constant from an entity's column. It goes in the version, so an edit overwrites the entry.
   */
  COLUMN,
  /** The id and version of a model or entity. */
  MODEL,
  /** The id that an association would be loaded by. */
  ADDRESS,
  /** The value's whole content. */
  CONTENT,
  /** As the value of a block's {@code key}. */
  NAMED,
  /** The value has no key, so the entry is keyed by its visitor and URL instead. */
  NARROWED;

  /** Adds a result to a key, and tells whether it could be keyed. */
  public boolean add(KeyBuilder key, @Nullable Object value) {
    return switch (this) {
      case NONE, NARROWED -> true;
      case CONSTANT -> key.addConstant(value);
      case COLUMN -> key.addColumn(value);
      case MODEL -> key.addModel(requireNonNull(value));
      case ADDRESS -> key.addAddress(requireNonNull(value));
      case CONTENT -> key.addContent(value);
      case NAMED -> key.addNamed(value);
    };
  }
}
