package dev.dollhouse.carry;

/** How a title gets from the database to the thread that renders it. */
public enum Way {
  CACHED_SQL,
  CACHED_JPA,
  ASYNC_SQL,
  ASYNC_JPA,
  COMMON_POOL,
  COMMON_POOL_JPA,
  OWN_POOL,
  PARALLEL_STREAM,
  PLAIN_THREAD,
  CACHED_IN_FUTURE,
  VALUE_IN_FUTURE,
  LAZY_IN_FUTURE,
  LAZY_OF_VALUE_IN_FUTURE,
  BLOCK_IN_FUTURE
}
