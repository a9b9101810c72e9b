package dev.dollhouse.scenarios.reads;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tenants and issuers stay apart, even where the block skips the work that tells them apart. */
interface TenantScenarios extends OnTwins {
  @ParameterizedTest
  @ValueSource(strings = {"", "ignore='catalog'"})
  default void eachTenantSeesItsOwnRows(String options) {
    eachSeesTheirOwn(
        notes(options),
        catalog -> Map.of(),
        twins().guest(),
        "acme in eu",
        twins().guest().header("X-Tenant", "globex"),
        "globex in eu");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ignore='catalog'"})
  default void eachDatabaseGivesItsOwnRows(String options) {
    eachSeesTheirOwn(
        notes(options),
        catalog -> Map.of(),
        twins().guest(),
        "acme in eu",
        twins().guest().header("X-Region", "us"),
        "acme in us");
  }

  @Test
  default void equalParentsInTwoDatabasesHaveTheirOwnChildren() {
    eachSeesTheirOwn(
        reviewsBlock(),
        BED,
        twins().guest(),
        "ann-eu bob-eu guest-eu",
        twins().guest().header("X-Region", "us"),
        "ann-us bob-us guest-us");
  }

  @Test
  default void usersOfOneNameInTwoTenantsAreTwoUsers() {
    eachSeesTheirOwn(
        notes("vary='user'"),
        catalog -> Map.of(),
        twins().signIn("admin"),
        "acme in eu",
        twins().signIn("admin").header("X-Tenant", "globex"),
        "globex in eu");
  }

  @Test
  default void usersWithOneSubjectFromTwoIssuersAreTwoUsers() {
    eachSeesTheirOwn(
        block("vary='user'", "[[${@directory.email()}]]", "${directory.email()}"),
        catalog -> Map.of(),
        twins().guest().open("/sign-in/oidc?issuer=north"),
        "someone@north.test",
        twins().guest().open("/sign-in/oidc?issuer=south"),
        "someone@south.test");
  }

  private String notes(String options) {
    return block(options, "[[${@catalog.notes()}]]", "${catalog.notes()}");
  }
}
