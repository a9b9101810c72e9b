package dev.dollhouse.internal.read;

import org.jspecify.annotations.Nullable;

/**
 * An operation, or a part of one, that holds objects of this node, such as a method handle. Other
 * nodes get a {@link Form} in its place. A record or enum of plain data needs none.
 */
public interface Portable {
  /**
   * Returns the form to publish.
   *
   * @param source the use of the block that has just been rendered
   */
  Form portable(Source source);

  /** A record of plain data, from which another node makes the object again. */
  interface Form {
    /** Returns an object that equals the one that a render on this node would have used. */
    Object restore(Place place) throws ReflectiveOperationException;
  }

  /**
   * Where an operation is about to be done.
   *
   * @param target its first argument, if it has any
   */
  record Place(Source source, Members members, @Nullable Object target) {}
}
