package dev.dollhouse.scenarios.generated;

import java.util.List;
import java.util.stream.Stream;

/** The expressions that are valid at one place in a generated template. */
record Scope(List<String> texts, List<String> conditions, List<String> products, int depth) {
  /** The locals {@code a} and {@code b} may be read anywhere, and are null until defined. */
  static final Scope PAGE =
      new Scope(
          List.of(
              "${title}",
              "${a}",
              "${b}",
              "${profile.name}",
              "${featured.name}",
              "${#lists.size(products)}",
              "${session.theme}",
              "${param.q}",
              "${#http.user()}"),
          List.of(
              "${open}",
              "${a != null}",
              "${session.theme == 'dark'}",
              "${param.q != null}",
              "${#http.inRole('admin')}"),
          List.of("featured"),
          0);

  Scope deeper() {
    return new Scope(texts, conditions, products, depth + 1);
  }

  Scope withText(String expression) {
    return new Scope(favour(texts, expression), conditions, products, depth);
  }

  Scope withProduct(String variable) {
    return new Scope(texts, conditions, favour(products, variable), depth)
        .withText("${" + variable + ".name}");
  }

  Scope withStatus(String variable) {
    String prefix = "${" + variable + ".";
    return new Scope(
        plus(texts, prefix + "index}", prefix + "count}", prefix + "size}"),
        plus(conditions, prefix + "first}", prefix + "last}", prefix + "odd}"),
        products,
        depth);
  }

  /** Locals are listed three times, since a body that reads its locals tests more. */
  private static List<String> favour(List<String> list, String item) {
    return plus(list, item, item, item);
  }

  private static List<String> plus(List<String> list, String... items) {
    return Stream.concat(list.stream(), Stream.of(items)).toList();
  }
}
