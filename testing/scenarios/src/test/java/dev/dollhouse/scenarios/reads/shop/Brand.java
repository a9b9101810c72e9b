package dev.dollhouse.scenarios.reads.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.slf4j.MDC;

/** A brand that several products share. */
@Entity
public class Brand {
  @Id private Long id;
  private String name;

  protected Brand() {}

  Brand(long id, String name) {
    this.id = id;
    this.name = name;
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public String getGreeting() {
    return name + " greets " + Ctx.user();
  }

  public String getWelcome() {
    return MDC.get("requestId") == null ? "" : name + " welcomes " + MDC.get("nickname");
  }
}
