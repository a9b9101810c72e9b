package dev.dollhouse.scenarios.models;

/** A plain object. Its id and version are the same for everyone, so they must not be its key. */
public final class Profile {
  private final long id = 1;
  private final int version = 1;
  private final String name;
  private final String plan;

  public Profile(String name, String plan) {
    this.name = name;
    this.plan = plan;
  }

  public long getId() {
    return id;
  }

  public int getVersion() {
    return version;
  }

  public String getName() {
    return name;
  }

  public String getPlan() {
    return plan;
  }
}
