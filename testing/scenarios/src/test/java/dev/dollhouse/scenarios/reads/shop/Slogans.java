package dev.dollhouse.scenarios.reads.shop;

import org.springframework.stereotype.Component;

/** A service that gives everyone the same. */
@Component("slogans")
public class Slogans {
  public String today() {
    return Calls.count("slogan", "Sleep well");
  }
}
