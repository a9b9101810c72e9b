package dev.dollhouse.scenarios.generated;

import java.util.List;
import java.util.stream.Stream;

/** The expressions that are valid at one place in a generated template. */
record Scope(
    Vocabulary vocabulary,
    List<String> texts,
    List<String> conditions,
    List<String> products,
    int depth) {
  static Scope ofPage(Vocabulary vocabulary) {
    Vocabulary.Words page = vocabulary.page();
    return new Scope(vocabulary, page.texts(), page.conditions(), List.of("featured"), 0);
  }

  Scope deeper() {
    return new Scope(vocabulary, texts, conditions, products, depth + 1);
  }

  Scope withText(String expression) {
    return with(new Vocabulary.Words(List.of(expression), List.of()));
  }

  Scope withProduct(String variable) {
    return new Scope(vocabulary, texts, conditions, favour(products, List.of(variable)), depth)
        .with(vocabulary.product().on(variable));
  }

  Scope withReview() {
    return with(vocabulary.review());
  }

  /** Returns the scope of a body that renders only where the condition is true. */
  Scope where(String condition) {
    String guarded = vocabulary.guarded().get(condition);
    return guarded == null ? this : withText(guarded);
  }

  Scope withStatus(String variable) {
    String prefix = "${" + variable + ".";
    return new Scope(
        vocabulary,
        plus(texts, prefix + "index}", prefix + "count}", prefix + "size}"),
        plus(conditions, prefix + "first}", prefix + "last}", prefix + "odd}"),
        products,
        depth);
  }

  private Scope with(Vocabulary.Words words) {
    return new Scope(
        vocabulary,
        favour(texts, words.texts()),
        favour(conditions, words.conditions()),
        products,
        depth);
  }

  /** Locals are listed three times, since a body that reads its locals tests more. */
  private static List<String> favour(List<String> list, List<String> items) {
    return Stream.of(list, items, items, items).flatMap(List::stream).toList();
  }

  private static List<String> plus(List<String> list, String... items) {
    return Stream.concat(list.stream(), Stream.of(items)).toList();
  }
}
