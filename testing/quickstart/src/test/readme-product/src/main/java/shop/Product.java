package shop;

import dev.dollhouse.CacheKeyed;

public class Product implements CacheKeyed {
  private final long id;
  private final long version;
  private final String name;

  Product(long id, long version, String name) {
    this.id = id;
    this.version = version;
    this.name = name;
  }

  @Override
  public Object cacheId() {
    return id;
  }

  @Override
  public Object cacheVersion() {
    return version;
  }

  public long getId() {
    return id;
  }

  public String getName() {
    return name;
  }
}
