package dev.dollhouse.demo.admin;

import java.util.Map;

/** An edit form's fields as they were typed, so that a refused form can be shown again. */
interface Form<T> {
  /** Whether the form was opened on the entity's present version. */
  boolean isCurrent(T entity);

  /** A message for each field that is not valid, by the field's name. */
  Map<String, String> errors();

  /** Copies the fields of a form without errors to the entity. */
  void applyTo(T entity);
}
