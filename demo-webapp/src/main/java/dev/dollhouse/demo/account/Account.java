package dev.dollhouse.demo.account;

import java.security.Principal;
import java.util.List;
import java.util.Optional;

/** A demo account. The sign-in page prints the passwords, so there is nothing to hash. */
public record Account(String name, String password, String role, int points) implements Principal {
  static final List<Account> ALL =
      List.of(
          new Account("alice", "teapot", "customer", 640),
          new Account("bob", "teapot", "customer", 85),
          new Account("admin", "attic", "admin", 0));

  static Optional<Account> named(String name) {
    return ALL.stream().filter(account -> account.name.equalsIgnoreCase(name)).findFirst();
  }

  @Override
  public String getName() {
    return name;
  }
}
