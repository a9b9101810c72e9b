package dev.dollhouse.scenarios.generated;

/** Template source with its cache markup, and the same source without. */
record Markup(String cached, String plain) {
  static final Markup EMPTY = of("");

  static Markup of(String source) {
    return new Markup(source, source);
  }

  Markup then(Markup next) {
    return new Markup(cached + next.cached, plain + next.plain);
  }

  Markup then(String next) {
    return then(of(next));
  }
}
