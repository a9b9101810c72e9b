package dev.dollhouse.scenarios.reads.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** Someone who writes reviews. Members are compared by identity. */
@Entity
public class Member {
  @Id private String name;

  protected Member() {}

  Member(String name) {
    this.name = name;
  }

  public String getName() {
    return name;
  }
}
