package com.example.shop;

public class Order {
  private String name = "";
  private Integer boxes;

  public String getName() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  public Integer getBoxes() {
    return boxes;
  }

  public void setBoxes(Integer boxes) {
    this.boxes = boxes;
  }
}
