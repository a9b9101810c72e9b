package dev.dollhouse.hibernate;

import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.hibernate.persister.entity.EntityPersister;
import org.jspecify.annotations.Nullable;

/** One entity that Hibernate has inserted, updated or deleted. Loads no proxy. */
final class RowChange {
  private final EntityPersister persister;
  private final Object entity;
  private final Object id;
  private final boolean isUpdate;
  private final @Nullable Object @Nullable [] before;
  private final @Nullable Object[] state;
  private final int @Nullable [] dirty;

  private RowChange(
      EntityPersister persister,
      Object entity,
      Object id,
      boolean isUpdate,
      @Nullable Object @Nullable [] before,
      @Nullable Object[] state,
      int @Nullable [] dirty) {
    this.persister = persister;
    this.entity = entity;
    this.id = id;
    this.isUpdate = isUpdate;
    this.before = before;
    this.state = state;
    this.dirty = dirty;
  }

  /** Returns an insert or a delete, in which all of the state comes or goes. */
  static RowChange whole(EntityPersister persister, Object entity, Object id, Object[] state) {
    return new RowChange(persister, entity, id, false, null, state, null);
  }

  /**
   * Returns an update.
   *
   * @param before the earlier state, or null if it is not known
   * @param dirty the positions of the changed properties, or null if they are not known
   */
  static RowChange update(
      EntityPersister persister,
      Object entity,
      Object id,
      Object @Nullable [] before,
      Object[] state,
      int @Nullable [] dirty) {
    return new RowChange(persister, entity, id, true, before, state, dirty);
  }

  Object entity() {
    return entity;
  }

  /**
   * Tells whether this is an update of a row whose earlier state was never read, as in a stateless
   * session.
   */
  boolean hasUnknownPast() {
    return isUpdate && before == null;
  }

  /** Returns the entities that it refers to. */
  Stream<Object> references() {
    return Stream.concat(
        References.inId(persister, entity, id),
        References.changed(persister.getPropertyTypes(), null, state));
  }

  /** Returns the entities that it has begun or ceased to refer to. */
  Stream<Object> joinedOrLeft() {
    return before == null
        ? references()
        : References.changed(persister.getPropertyTypes(), before, state);
  }

  /**
   * Tells whether this is an update that may have changed any of the properties. Null stands for
   * all properties.
   */
  boolean hasEdited(@Nullable Set<String> properties) {
    if (!isUpdate || (properties != null && properties.isEmpty())) {
      return false;
    }
    String[] names = persister.getPropertyNames();
    return properties == null
        || dirty == null
        || Arrays.stream(dirty).anyMatch(position -> properties.contains(names[position]));
  }

  boolean hasChanged(String property) {
    int position = positionOf(property);
    return !Objects.equals(before == null ? null : before[position], state[position]);
  }

  /** Returns the values that a property had and has, without nulls. */
  Stream<Object> valuesOf(String property) {
    int position = positionOf(property);
    return Stream.concat(
        Stream.ofNullable(before == null ? null : before[position]),
        Stream.ofNullable(state[position]));
  }

  private int positionOf(String property) {
    return persister.findAttributeMapping(property).getStateArrayPosition();
  }
}
