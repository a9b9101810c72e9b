package com.example.library;

/** A library's classes, which must be outside Dollhouse's own packages. */
public final class Library {
  private Library() {}

  interface Provider {
    String answer();
  }

  public static final class Platform {
    static Provider provider = () -> "";

    static String currentUser() {
      return provider.answer();
    }

    static String currentDate() {
      return provider.answer();
    }

    static String version() {
      return provider.answer();
    }
  }

  public static final class Processor {
    public static final ThreadLocal<String> PLAN = new ThreadLocal<>();

    void process(StringBuilder page) {
      page.append(PLAN.get());
    }
  }
}
