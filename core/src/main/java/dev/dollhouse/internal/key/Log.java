package dev.dollhouse.internal.key;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The logger of the cache. It is in this package so that every other package may use it. */
public final class Log {
  /** Named for the public class, so that applications need no internal name to configure it. */
  public static final Logger log = LoggerFactory.getLogger("dev.dollhouse.FragmentCache");

  private Log() {}
}
