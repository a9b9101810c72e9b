package dev.dollhouse.internal.block;

/** Says which optional libraries are present. A class that imports one is used only if it is. */
public final class Frameworks {
  private Frameworks() {}

  public static boolean has(String className) {
    return Frameworks.class.getResource('/' + className.replace('.', '/') + ".class") != null;
  }
}
