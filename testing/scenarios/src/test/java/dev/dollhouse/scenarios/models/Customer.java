package dev.dollhouse.scenarios.models;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** A detached JPA entity with no version. It is unsaved when its id is null. */
@Entity
public class Customer {
  @Id private Long id;
  private String name;
  private String plan;

  protected Customer() {}

  public Customer(Long id, String name, String plan) {
    this.id = id;
    this.name = name;
    this.plan = plan;
  }

  public Long getId() {
    return id;
  }

  public String getName() {
    return name;
  }

  public String getPlan() {
    return plan;
  }
}
