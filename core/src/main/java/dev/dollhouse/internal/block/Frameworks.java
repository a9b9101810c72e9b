package dev.dollhouse.internal.block;

/** Says which optional libraries are present. A class that imports one is used only if it is. */
public final class Frameworks {
  static final boolean SPRING = has("org.springframework.context.i18n.LocaleContextHolder");
  static final boolean SPRING_SECURITY =
      has("org.springframework.security.core.context.SecurityContextHolder");

  static final boolean SPRING_TRANSACTIONS =
      has("org.springframework.transaction.support.TransactionSynchronization");

  private Frameworks() {}

  public static boolean has(String className) {
    return Frameworks.class.getResource('/' + className.replace('.', '/') + ".class") != null;
  }
}
