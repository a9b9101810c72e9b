package dev.dollhouse.scenarios.reads;

import dev.dollhouse.scenarios.reads.shop.Ctx;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A repeated call is made exactly where, and as often as, the template would make it. */
interface CallScenarios extends OnTwins {
  @Test
  default void eachCallIsMadeOnceOnAHitAndOnAMiss() {
    String view =
        block("[[${@settings.banner}]] [[${@auth.user()}]]", "${settings.banner} ${auth.user()}");

    for (String name : List.of("ann", "ann", "bob")) {
      twins().signIn(name).get(view).shows("Welcome " + name).called("banner", 1).called("user", 1);
    }
    twins().signIn("bob").get(view).wasHit().madeTheSameCalls();
  }

  @Test
  default void aCallThatCountsIsMadeEachTimeItIsWritten() {
    String view =
        page(
            "<cache:fragment ttl='1h'>[[${@auth.next()}]] <cache:fragment ttl='1h'>[[${@auth.next()}]] </cache:fragment>[[${@auth.user()}]] </cache:fragment>[[${@auth.next()}]]",
            "<cache:fragment ttl='1h'>${auth.next()} <cache:fragment ttl='1h'>${auth.next()} </cache:fragment>${auth.user()} </cache:fragment>${auth.next()}");

    eachSeesTheirOwn(view, "1 2 ann 3", "1 2 bob 3");
  }

  @Test
  default void aStreamIsNotUsedUp() {
    String view = block("[[${names.toList()}]]", "${names.toList()}");

    eachSeesTheirOwn(
        view, catalog -> Map.of("names", Stream.of("all", Ctx.user())), "[all, ann]", "[all, bob]");
  }

  @Test
  default void anIteratorIsNotUsedUp() {
    String view =
        block(
            "<th:block th:each='n : ${names}'>[[${n}]] </th:block>",
            "<c:forEach var='n' items='${names}'>${n} </c:forEach>");

    eachSeesTheirOwn(
        view,
        catalog -> Map.of("names", List.of("all", Ctx.user()).iterator()),
        "all ann",
        "all bob");
  }

  @Test
  default void aCallInsideAConditionIsNeverMadeForOthers() {
    staysGuarded(
        block(
            "<th:block th:if='${@auth.isAdmin()}'>[[${@auth.secret()}]]</th:block>",
            "<c:if test='${auth.isAdmin()}'>${auth.secret()}</c:if>"),
        "s3cret",
        "");
  }

  @Test
  default void aCallInATernaryIsNeverMadeForOthers() {
    staysGuarded(
        block(
            "[[${@auth.isAdmin() ? @auth.secret() : 'none'}]]",
            "${auth.isAdmin() ? auth.secret() : 'none'}"),
        "s3cret",
        "none");
  }

  @Test
  default void aCallAfterAndIsNeverMadeForOthers() {
    staysGuarded(
        block(
            "[[${@auth.isAdmin() and @auth.secret() != null}]]",
            "${auth.isAdmin() and auth.secret() != null}"),
        "true",
        "false");
  }

  @Test
  default void aCallStaysGuardedByAnEarlierTestWhateverComesBetween() {
    String view =
        block(
            "<th:block th:with=\"admin=${role} == 'admin'\">[[${@auth.user()}]] [[${sale}]]<b th:if='${admin}'>[[${@auth.secret()}]]</b></th:block>",
            "<c:set var='own'>${role}</c:set>${auth.user()} ${sale}<c:if test=\"${own == 'admin'}\">${auth.secret()}</c:if>");
    Browser ann = twins().signIn("ann");
    ann.get(view, catalog -> Map.of("role", "admin", "sale", true)).called("secret", 1);
    ann.get(view, catalog -> Map.of("role", "buyer", "sale", false)).called("secret", 0);
    ann.get(view, catalog -> Map.of("role", "buyer", "sale", true)).madeTheSameCalls();
    ann.get(view, catalog -> Map.of("role", "buyer", "sale", true)).wasHit().madeTheSameCalls();
  }

  @Test
  default void aRepeatedCallThatRunsSqlWarnsOnceAndNamesTheFix() {
    String view = block("[[${@catalog.notes()}]]", "${catalog.notes()}");

    for (int i = 0; i < 3; i++) {
      cachedAs(twins().guest(), view, "acme in eu").called("notes", 1);
    }

    Warnings.assertOne(view, "catalog.notes()", "SQL", "ignore=");
  }

  private void staysGuarded(String view, String forAnn, String forBob) {
    Browser bob = twins().signIn("bob");

    cachedAs(twins().signIn("ann"), view, forAnn).called("secret", 1);
    bob.get(view).shows(forBob).called("secret", 0).madeTheSameCalls();
    bob.get(view).wasHit().called("secret", 0).madeTheSameCalls();
  }
}
