package dev.dollhouse.scenarios.site;

import java.security.Principal;
import java.util.Set;

/** A signed-in user. The name may be null or empty; the nickname is what pages greet them by. */
public final class Login implements Principal {
  private final String name;
  private final String nickname;
  private final Set<String> roles;

  public Login(String name, String nickname, String... roles) {
    this.name = name;
    this.nickname = nickname;
    this.roles = Set.of(roles);
  }

  @Override
  public String getName() {
    return name;
  }

  public String getNickname() {
    return nickname;
  }

  boolean hasRole(String role) {
    return roles.contains(role);
  }
}
