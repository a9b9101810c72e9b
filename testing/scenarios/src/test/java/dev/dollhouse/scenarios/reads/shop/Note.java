package dev.dollhouse.scenarios.reads.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.hibernate.annotations.TenantId;

/** A row that belongs to one tenant. */
@Entity
public class Note {
  @Id private String id;
  @TenantId private String tenant;
  private String text;

  protected Note() {}

  Note(String text) {
    this.id = text;
    this.text = text;
  }

  public String getText() {
    return text;
  }

  public String getTenant() {
    return tenant;
  }
}
