package dev.dollhouse.scenarios.reads.shop;

import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.oauth2.core.oidc.user.DefaultOidcUser;
import org.springframework.stereotype.Component;

/** Looks the signed-in user up at their identity provider. */
@Component("directory")
public class Directory {
  public String email() {
    var user =
        (DefaultOidcUser) SecurityContextHolder.getContext().getAuthentication().getPrincipal();
    return Calls.count("email", user.getEmail());
  }
}
