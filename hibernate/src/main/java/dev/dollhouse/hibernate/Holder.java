package dev.dollhouse.hibernate;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says that the entities of a type hold others whose own row names them: in a collection, an
 * inverse one-to-one or a formula.
 *
 * @param property the held entity's plain property that names its holder, if it has one
 * @param conditions the held entity's properties whose edit changes its holder, as those of a
 *     restriction do; null for all
 */
record Holder(Class<?> type, Via via, @Nullable String property, @Nullable Set<String> conditions) {

  /** How a held entity leads to its holder. */
  enum Via {
    /** By an association. */
    REFERENCE,
    /** By a plain property with the holder's id. */
    ID,
    /** Not at all, or by another key than the id. */
    NOTHING
  }
}
