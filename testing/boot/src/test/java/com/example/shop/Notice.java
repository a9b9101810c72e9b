package com.example.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Transient;

/** An entity that a controller marks for one visitor. */
@Entity
public class Notice {
  @Id private Long id;
  private String text;
  @Transient private String reader;

  public String getText() {
    return text;
  }

  public void setText(String text) {
    this.text = text;
  }

  public String getReader() {
    return reader;
  }

  public void setReader(String reader) {
    this.reader = reader;
  }
}
