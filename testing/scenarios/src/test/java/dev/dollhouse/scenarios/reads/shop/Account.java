package dev.dollhouse.scenarios.reads.shop;

import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.userdetails.User;

/** The principal, with a name that its owner can edit. */
public final class Account extends User {
  private String displayName;

  Account(String name) {
    super(name, "", AuthorityUtils.createAuthorityList("ROLE_USER"));
    displayName = name;
  }

  public String getDisplayName() {
    return displayName;
  }

  void setDisplayName(String displayName) {
    this.displayName = displayName;
  }

  public String getSignature() {
    return Calls.count("signature", "<" + displayName + ">");
  }
}
