package dev.dollhouse.scenarios.reads.shop;

import org.springframework.stereotype.Component;

/** Settings that an admin changes while the shop runs. */
@Component("settings")
public class Settings {
  private volatile String banner = "Welcome";

  public String getBanner() {
    return Calls.count("banner", banner);
  }

  public void setBanner(String banner) {
    this.banner = banner;
  }
}
