package dev.dollhouse.demo.account;

import java.security.Principal;
import java.util.List;
import java.util.Optional;

/** A demo account. The sign-in page prints the passwords, so there is nothing to hash. */
public record Account(String name, String password, String role) implements Principal {
  static final List<Account> ALL =
      List.of(
          new Account("alice", "teapot", "customer"),
          new Account("bob", "teapot", "customer"),
          new Account("admin", "attic", "admin"));

  static Optional<Account> named(String name) {
    return ALL.stream().filter(account -> account.name.equalsIgnoreCase(name)).findFirst();
  }

  @Override
  public String getName() {
    return name;
  }
}
