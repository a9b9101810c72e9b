package dev.dollhouse.scenarios.models;

import dev.dollhouse.CacheKeyed;

/** A model that pages reach only through its {@link Product}. */
public final class Review implements CacheKeyed {
  private final long id;
  private final int version;
  private final String text;

  public Review(long id, int version, String text) {
    this.id = id;
    this.version = version;
    this.text = text;
  }

  @Override
  public Object cacheId() {
    return id;
  }

  @Override
  public Object cacheVersion() {
    return version;
  }

  public String getText() {
    return text;
  }
}
