package dev.dollhouse.scenarios.generated;

import dev.dollhouse.scenarios.reads.shop.Ctx;
import java.util.List;
import java.util.Map;

/**
 * The expressions that generated templates may use, in SpEL. The locals {@code a} and {@code b} may
 * be read anywhere, and are null until defined.
 *
 * @param page what is valid anywhere
 * @param product what is valid on a product, whose variable stands in for {@code %s}
 * @param review what is valid on the review {@code r}
 * @param guarded for a condition, the expression that throws where that condition is false
 * @param varies the values of {@code vary}
 */
record Vocabulary(
    Words page, Words product, Words review, Map<String, String> guarded, List<String> varies) {
  private static final String CTX = "T(" + Ctx.class.getName() + ")";

  /** Expressions to print, and expressions to test. */
  record Words(List<String> texts, List<String> conditions) {
    Words on(String variable) {
      return new Words(
          texts.stream().map(text -> text.replace("%s", variable)).toList(),
          conditions.stream().map(text -> text.replace("%s", variable)).toList());
    }
  }

  /** Variables and the request, as {@link Shop} and {@link Visit} give them. */
  static final Vocabulary VARIABLES =
      new Vocabulary(
          new Words(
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
                  "${#http.inRole('admin')}")),
          new Words(List.of("${%s.name}"), List.of()),
          new Words(List.of("${r.text}"), List.of()),
          Map.of(),
          List.of("user", "role", "url", "session:theme"));

  /**
   * Code that runs, as {@link LiveShop} gives it. No block varies by user or session, since a hit
   * would then skip its calls.
   */
  static final Vocabulary CALLS =
      new Vocabulary(
          new Words(
              List.of(
                  "${title}",
                  "${a}",
                  "${b}",
                  "${profile.name}",
                  "${products.size()}",
                  // Beans, statics and a session bean
                  "${@auth.user()}",
                  "${@settings.banner}",
                  "${@catalog.notes()}",
                  "${" + CTX + ".user()}",
                  "${" + CTX + ".initial()}",
                  "${@cart.count()}",
                  // Counting and guarded calls
                  "${@auth.next()}",
                  "${@auth.isAdmin() ? @auth.secret() : 'none'}",
                  "${nick == null ? 'anonymous' : @auth.shout(nick)}"),
              List.of(
                  "${open}",
                  "${a != null}",
                  "${@auth.isAdmin()}",
                  "${nick != null}",
                  "${@cart.count() > 0}",
                  "${@auth.next() % 2 == 0}",
                  "${@auth.isAdmin() and @auth.secret() != null}",
                  "${open or @auth.user() == 'bob'}")),
          new Words(
              List.of(
                  "${%s.name}",
                  "${%s.price * 2}",
                  "${%s.offer}",
                  "${%s.brand.name}",
                  "${%s.brand.greeting}",
                  "${%s.reviews.size()}"),
              List.of("${%s == chosen}", "${%s} == ${chosen}", "${%s.price > 12}")),
          new Words(
              List.of("${r.text}", "${r.author.name}", "${r.mine}", "${r.author == me}"),
              List.of("${r.mine}", "${r.author == me}", "${r.author} == ${me}")),
          Map.of(
              "${@auth.isAdmin()}", "${@auth.secret()}", "${nick != null}", "${@auth.shout(nick)}"),
          List.of("role", "url", "session:theme"));
}
