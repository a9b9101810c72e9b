package dev.dollhouse.scenarios.ordinary;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Version;
import java.time.LocalDate;

/** A versioned entity that points back at its owner through a proxy. */
@Entity
public class Pet {
  @Id private Long id;
  @Version private int version;
  private String name;
  private LocalDate born;

  @ManyToOne(fetch = FetchType.LAZY)
  private Owner owner;

  protected Pet() {}

  Pet(long id, String name, LocalDate born, Owner owner) {
    this.id = id;
    this.name = name;
    this.born = born;
    this.owner = owner;
  }

  public Long getId() {
    return id;
  }

  public int getVersion() {
    return version;
  }

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public LocalDate getBorn() {
    return born;
  }

  public Owner getOwner() {
    return owner;
  }
}
