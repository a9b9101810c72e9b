package dev.dollhouse.thymeleaf;

/** What Thymeleaf does with the value of one {@code ${…}}. */
enum Use {
  /** Writes its text. */
  SHOWN,
  /** Writes it with {@code th:text} or inlining, which serializes it in a JavaScript template. */
  SERIALIZED,
  /** Takes it for true or false. */
  TESTED,
  /** Asks whether it is null. */
  PRESENT,
  /** Computes something from its text or number, which may be tested. */
  COMPUTED,
  /** Asks whether it equals another expression's value. */
  COMPARED,
  /**
   * Compares it with a literal, orders it, or matches it in {@code th:switch} or {@code th:case}.
   */
  MATCHED,
  /** Gives it to a link builder. This use always comes with another. */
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
