package dev.dollhouse.scenarios.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Login;
import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Site;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Sites that are set up differently from the shared one. */
interface SettingScenarios extends OnSite {
  @Test
  default void aPartForAllBlocksKeepsTenantsApart() throws Exception {
    try (Site site =
        deploy(
            Site.Filters.REGISTERED,
            builder -> builder.partForAll("tenant", request -> request.header("X-Tenant")))) {
      site.guest().header("X-Tenant", "acme").get("render").shows("render 1");
      site.guest().header("X-Tenant", "zeta").get("render").shows("render 2");
      site.guest().get("render").shows("render 3");

      site.signIn(new Login("ann", "Ann"))
          .header("X-Tenant", "acme")
          .get("render")
          .shows("render 1");
    }
  }

  @Test
  default void resolversSayWhoTheUserIsAndWhichRolesTheyHave() throws Exception {
    try (Site site =
        deploy(
            Site.Filters.REGISTERED,
            builder ->
                builder
                    .userResolver(request -> request.sessionAttribute("account"))
                    .roleResolver(request -> List.of(request.header("X-Roles").split(",", -1))))) {
      Visitor ann = site.guest().header("X-Roles", "a,b").session("account", "ann");
      Visitor annElsewhere = site.guest().header("X-Roles", "c").session("account", "ann");
      Visitor ben = site.guest().header("X-Roles", "b,a").session("account", "ben");

      ann.get("vary/user").shows("render 1");
      annElsewhere.get("vary/user").shows("render 1");
      ben.get("vary/user").shows("render 2");

      ann.get("vary/role").shows("render 1");
      annElsewhere.get("vary/role").shows("render 2");
      ben.get("vary/role").shows("render 1");
    }
  }

  @Test
  default void withNoKnownRolesRoleIsTheUserAndOneWarningSaysSo() throws Exception {
    try (Site site = deploy(Site.Filters.REGISTERED, builder -> {})) {
      Visitor ann = site.signIn(new Login("ann", "Ann", "admin"));

      ann.get("vary/role").shows("render 1");
      site.signIn(new Login("ben", "Ben")).get("vary/role").shows("render 2");
      ann.get("vary/role").shows("render 1");
      Warnings.assertOne("dollhouse.roles");
    }
  }

  @Test
  default void aDisabledCacheRendersEveryTime() throws Exception {
    try (Site site =
        deploy(Site.Filters.REGISTERED, builder -> builder.set("dollhouse.enabled", "false"))) {
      site.guest().get("render").shows("render 1");
      site.guest().get("render").shows("render 2");
    }
  }

  @Test
  default void aRequestThatTheFilterDoesNotCoverRendersUncachedWithOneWarning() throws Exception {
    try (Site site = deploy(Site.Filters.MISSING, builder -> {})) {
      site.guest().get("render").shows("render 1");
      site.guest().get("render").shows("render 2");

      assertThat(Warnings.take()).singleElement().asString().containsIgnoringCase("filter");
    }
  }
}
