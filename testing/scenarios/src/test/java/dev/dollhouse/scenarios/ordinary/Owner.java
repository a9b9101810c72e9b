package dev.dollhouse.scenarios.ordinary;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OrderBy;
import jakarta.persistence.Transient;
import java.util.ArrayList;
import java.util.List;

/** An entity without a version, with a lazy collection. */
@Entity
public class Owner {
  @Id private Long id;
  private String name;
  @Transient private String greeting = "Hello";

  @OneToMany(mappedBy = "owner")
  @OrderBy("id")
  private List<Pet> pets = new ArrayList<>();

  protected Owner() {}

  Owner(long id, String name) {
    this.id = id;
    this.name = name;
  }

  public Long getId() {
    return id;
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public String getGreeting() {
    return greeting;
  }

  public void setGreeting(String greeting) {
    this.greeting = greeting;
  }

  public List<Pet> getPets() {
    return pets;
  }
}
