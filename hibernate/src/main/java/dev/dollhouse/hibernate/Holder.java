package dev.dollhouse.hibernate;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rule that links an entity to its holder: another entity that shows it through a collection, an
 * inverse one-to-one or a formula. For example, a {@code Product} holds each {@code Review} whose
 * row names it, and so changes when a review is added.
 *
 * @param type the holder's type
 * @param property the held entity's plain property that names its holder, or null if it has none
 * @param conditions the held entity's properties whose edit changes the holder, such as those in a
 *     restriction, or null for all
 */
record Holder(Class<?> type, Via via, @Nullable String property, @Nullable Set<String> conditions) {

  /** How to find the holder from a held entity. */
  enum Via {
    /** By an association. */
    REFERENCE,
    /** By a plain property with the holder's id. */
    ID,
    /** It cannot be found by id, so all entities of the holder's type are purged. */
    NOTHING
  }
}
