package dev.dollhouse.thymeleaf;

/** What Thymeleaf does with the value of one {@code ${…}}. */
enum Use {
  /** Writes its text. */
  SHOWN,
  /** Writes it as JavaScript, in that template mode. */
  SERIALIZED,
  /** Takes it for true or false. */
  TESTED,
  /** Asks whether it is null. */
  PRESENT,
  /** Computes something from its text or number, which may be tested. */
  COMPUTED,
  /** Asks whether it equals another expression's value. */
  COMPARED,
  /** Asks whether it equals a literal, or is that of a {@code th:switch} or {@code th:case}. */
  MATCHED,
  /** Gives it to a link builder, beside one of the other uses. */
  LINKED,
  ITERATED,
  /** Gives it to a local variable, a fragment's parameter or the selection. */
  LOCAL,
  /** Keeps it as a parameter of a fragment that is itself a value, and is inserted elsewhere. */
  KEPT,
  /** Makes it a part of an inner block's {@code key}. */
  NAMED,
  UNKNOWN
}
