package dev.dollhouse.scenarios.reads.shop;

import java.io.Serializable;
import org.springframework.stereotype.Component;
import org.springframework.web.context.annotation.SessionScope;

/** One visitor's cart. */
@Component("cart")
@SessionScope
public class Cart implements Serializable {
  private int items;

  public void add() {
    items++;
  }

  public int count() {
    return Calls.count("cart", items);
  }
}
