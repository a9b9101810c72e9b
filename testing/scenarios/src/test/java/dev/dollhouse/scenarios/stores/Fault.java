package dev.dollhouse.scenarios.stores;

import dev.dollhouse.testservers.Redis;

/** A way for Redis to fail, and to come back. */
enum Fault {
  FROZEN,
  KILLED_AND_RESTARTED_EMPTY,
  KILLED_AND_RESTORED,
  FULL,
  EVICTING,
  READ_ONLY;

  void begin(Redis redis) {
    switch (this) {
      case FROZEN -> redis.freeze();
      case KILLED_AND_RESTARTED_EMPTY, KILLED_AND_RESTORED -> redis.kill();
      case FULL -> limitMemory(redis, 1, "noeviction");
      case EVICTING -> limitMemory(redis, 1, "allkeys-lru");
      // A replica of itself never gets its link up, and so keeps its keys.
      case READ_ONLY -> redis.command("REPLICAOF", redis.host(), redis.port());
    }
  }

  void end(Redis redis) {
    switch (this) {
      case FROZEN -> redis.thaw();
      case KILLED_AND_RESTARTED_EMPTY -> redis.restartEmpty();
      case KILLED_AND_RESTORED -> redis.restartFromSnapshot();
      case FULL, EVICTING -> limitMemory(redis, 0, "noeviction");
      case READ_ONLY -> redis.command("REPLICAOF", "NO", "ONE");
    }
  }

  private static void limitMemory(Redis redis, int bytes, String policy) {
    redis.command("CONFIG", "SET", "maxmemory-policy", policy, "maxmemory", bytes);
  }
}
