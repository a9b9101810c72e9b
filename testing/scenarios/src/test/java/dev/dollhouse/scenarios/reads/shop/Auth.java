package dev.dollhouse.scenarios.reads.shop;

import java.util.Locale;
import org.springframework.stereotype.Component;

/** A service that finds the user in a thread-local. Ann is the only admin. */
@Component("auth")
public class Auth {
  public String user() {
    return Calls.count("user", Ctx.user());
  }

  public boolean isAdmin() {
    return Calls.count("isAdmin", Ctx.user().equals("ann"));
  }

  /** Must be guarded by {@link #isAdmin}. */
  public String secret() {
    Calls.count("secret");
    if (!Ctx.user().equals("ann")) {
      throw new IllegalStateException(Ctx.user() + " is no admin");
    }
    return "s3cret";
  }

  /** Must be guarded against null. */
  public String shout(String text) {
    return Calls.count("shout", text).toUpperCase(Locale.ROOT);
  }

  /** Returns 1, 2, 3 and so on within a request. */
  public int next() {
    return Calls.count("next");
  }

  /** Stands for a slow call whose result is personal. */
  public String advice() {
    return Calls.count("advice", "Picked for " + Ctx.user());
  }
}
