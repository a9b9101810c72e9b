package dev.dollhouse.sql.internal.schema;

import org.jspecify.annotations.Nullable;

/**
 * SQL that a database runs by itself.
 *
 * @param owner the name of the view or routine, or of the table that a trigger or policy is on
 * @param events those of INSERT, UPDATE and DELETE that fire a trigger
 * @param text null if it cannot be read, and so may do anything
 */
public record Code(Kind kind, String owner, String events, @Nullable String text) {

  /** When it runs. */
  public enum Kind {
    VIEW,
    ROUTINE,
    /** On a write to a table. */
    TRIGGER,
    /** On a read of a table. */
    POLICY
  }
}
