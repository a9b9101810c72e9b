package dev.dollhouse.demo.admin;

import java.util.Map;

/** An edit form's fields as they were typed, so that a refused form can be shown again. */
interface Form<T> {
  /** Whether the form was opened on the entity's present version. */
  boolean isCurrent(T entity);

  /** Whether the entity already has the values of this form, which must have no errors. */
  boolean matches(T entity);

  /** A message for each field that is not valid, by the field's name. */
  Map<String, String> errors();

  /** Copies the fields of a form without errors to the entity. */
  void applyTo(T entity);

  /** Whether a text has from 1 to {@code max} characters. An emoji counts as one. */
  static boolean fits(String text, int max) {
    return !text.isEmpty() && text.codePointCount(0, text.length()) <= max;
  }
}
