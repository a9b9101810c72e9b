package dev.dollhouse.scenarios.ordinary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.OnSite;
import dev.dollhouse.scenarios.site.Page;
import dev.dollhouse.scenarios.site.Visitor;
import dev.dollhouse.scenarios.site.Warnings;
import java.util.function.Function;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;

/** Entities as Hibernate hands them out: new instances each time, proxies and lazy collections. */
interface EntityScenarios extends OnSite {
  Clinic clinic();

  @Test
  default void aVersionedEntityIsSharedUntilItIsEdited() {
    Function<Session, ?> rex = session -> session.find(Pet.class, 1);
    clinic().show(user("ann"), "pet", "pet", rex).shows(petLink("Rex"));
    clinic().show(user("ben"), "pet", "pet", rex).shows(petLink("Rex")).wasHit();

    clinic().write(session -> session.find(Pet.class, 1).setName("Max"));

    clinic().show(user("ben"), "pet", "pet", rex).shows(petLink("Max"));
    clinic().show(guest(), "pet", "pet", rex).shows(petLink("Max")).wasHit();
    assertThat(clinic().statementsInView()).as("loads of the lazy owner").isZero();
  }

  @Test
  default void anEntityWithoutAVersionIsSharedUntilItIsEdited() {
    showOwner(user("ann"), "owner").shows("Hello Ann");
    showOwner(user("ben"), "owner").shows("Hello Ann").wasHit();

    clinic().write(session -> session.find(Owner.class, 1).setName("Anna"));

    showOwner(user("ben"), "owner").shows("Hello Anna");
    showOwner(guest(), "owner").shows("Hello Anna").wasHit();
    assertThat(clinic().statementsInView()).as("loads of the lazy pets").isZero();
  }

  @Test
  default void aTransientFieldCounts() {
    showOwner(user("ann"), "owner").shows("Hello Ann");

    Function<Session, ?> greeted =
        session -> {
          Owner owner = session.find(Owner.class, 1);
          owner.setGreeting("Goodbye");
          return owner;
        };

    clinic().show(user("ben"), "owner", "owner", greeted).shows("Goodbye Ann");
  }

  @Test
  default void aLoadedProxyIsReadLikeItsEntity() {
    showOwner(user("ann"), "owner").shows("Hello Ann");
    Function<Session, ?> loadedProxy =
        session -> {
          Owner proxy = session.getReference(Owner.class, 1);
          Hibernate.initialize(proxy);
          return proxy;
        };

    clinic().show(user("ann"), "owner", "owner", loadedProxy).shows("Hello Ann");
    clinic().show(user("ben"), "owner", "owner", loadedProxy).shows("Hello Ann").wasHit();
  }

  @Test
  default void aBlockThatFollowsALazyAssociationRunsNoSqlOnAHit() {
    Function<Session, ?> rex = session -> session.find(Pet.class, 1);
    clinic().show(user("ann"), "pet-owner", "pet", rex).shows("Rex of Ann");

    clinic().show(user("ben"), "pet-owner", "pet", rex).shows("Rex of Ann").wasHit();

    assertThat(clinic().statementsInView()).isZero();
  }

  @Test
  default void anEntityThatTheBodyLoadedIsATag() {
    Function<Session, ?> rex = session -> session.find(Pet.class, 1);
    clinic().show(user("ann"), "pet-owner", "pet", rex).shows("Rex of Ann");

    clinic().write(session -> session.find(Owner.class, 1).setName("Anna"));
    cache().invalidate("owner/1");

    clinic().show(user("ben"), "pet-owner", "pet", rex).shows("Rex of Anna");
  }

  @Test
  default void aBlockOverALazyCollectionRunsNoSqlOnAHit() {
    showOwner(user("ann"), "owner-pets").shows("Ann: <b>Rex</b><b>Tom</b>");

    showOwner(user("ben"), "owner-pets").shows("Ann: <b>Rex</b><b>Tom</b>").wasHit();

    assertThat(clinic().statementsInView()).isZero();
  }

  @Test
  default void purgingAChildRendersItAndItsParentButNoSibling() {
    showOwner(user("ann"), "owner-cards").shows("Ann: <b>Rex</b><b>Tom</b>");
    showOwner(user("ben"), "owner-cards").wasHit();

    clinic().write(session -> session.find(Pet.class, 2).setName("Tim"));
    clinic().write(session -> cache().invalidate(session.getReference(Pet.class, 2)));

    showOwner(user("ben"), "owner-cards")
        .shows("Ann: <b>Rex</b><b>Tim</b>")
        .rendered("owner owner/1", "pet pet/2")
        .hadHits(1);
  }

  @Test
  default void aTableOfQueryResultsRendersOnlyItsEditedRow() {
    Function<Session, ?> all =
        session -> session.createSelectionQuery("from Pet order by id", Pet.class).list();
    String table = clinic().show(user("ann"), "pet-table", "pets", all).html();
    assertThat(table).contains("<td>Rex</td>", "<td>Ben</td>", "class=\"odd\"");
    clinic().show(user("ben"), "pet-table", "pets", all).shows(table).wasHit();

    clinic().write(session -> session.find(Pet.class, 3).setName("Cat"));

    clinic().show(guest(), "pet-table", "pets", all).shows(table.replace("Kit", "Cat")).hadHits(2);
  }

  @Test
  default void aLocalThatHoldsALazyCollectionLeavesItsBlockShared() {
    showOwner(user("ann"), "owner-local").shows("2 pets");

    showOwner(user("ben"), "owner-local").shows("2 pets").wasHit();
  }

  @Test
  default void aProxyThatIsNotLoadedYetNeverShowsAnOldRow() {
    Function<Session, ?> proxy = session -> session.getReference(Owner.class, 1);
    clinic().show(user("ann"), "owner-proxy", "owner", proxy).shows("Ann");
    clinic().show(user("ben"), "owner-proxy", "owner", proxy).shows("Ann");

    clinic().write(session -> session.find(Owner.class, 1).setName("Anna"));
    cache().invalidate("owner/1");

    clinic().show(user("ann"), "owner-proxy", "owner", proxy).shows("Anna");
    Warnings.assertAtMostOne();
  }

  @Test
  default void aBlockOverAProxyThatItsBodyLoadsIsSharedOrSaysWhyNot() {
    Function<Session, ?> all =
        session -> session.createSelectionQuery("from Pet order by id", Pet.class).list();
    String owners = "<b>Ann</b><b>Ann</b><b>Ben</b>";
    clinic().show(user("ann"), "pet-owners", "pets", all).shows(owners);

    wasHitOrExplained(clinic().show(user("ben"), "pet-owners", "pets", all).shows(owners));
  }

  @Test
  default void aBlockOverALazyCollectionInTheModelIsSharedOrSaysWhyNot() {
    Function<Session, ?> pets = session -> session.find(Owner.class, 1).getPets();
    clinic().show(user("ann"), "pet-count", "pets", pets).shows("2 pets");

    wasHitOrExplained(clinic().show(user("ben"), "pet-count", "pets", pets).shows("2 pets"));
  }

  /**
   * Asserts that the block was a hit, or that a warning says why not. Making a key must not load a
   * lazy value, so such a block cannot always be shared.
   */
  private static void wasHitOrExplained(Page page) {
    if (Warnings.take().isEmpty()) {
      page.wasHit();
    }
  }

  private Page showOwner(Visitor visitor, String view) {
    return clinic().show(visitor, view, "owner", session -> session.find(Owner.class, 1));
  }

  private static String petLink(String name) {
    return "<a href=\"/shop/pets/1\">" + name + "</a> was born in 2025";
  }
}
