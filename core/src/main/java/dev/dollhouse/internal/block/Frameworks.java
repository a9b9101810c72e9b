package dev.dollhouse.internal.block;

/** Says which optional libraries are present. A class that imports one is used only if it is. */
public final class Frameworks {
  /** Begins the name of the attribute in which Spring keeps a model object's binding result. */
  public static final String BINDING_RESULT = "org.springframework.validation.BindingResult.";

  private Frameworks() {}

  public static boolean has(String className) {
    return Frameworks.class.getResource('/' + className.replace('.', '/') + ".class") != null;
  }
}
