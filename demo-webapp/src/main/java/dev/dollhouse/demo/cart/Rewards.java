package dev.dollhouse.demo.cart;

import dev.dollhouse.demo.account.Account;

/**
 * A bean that gives each user other answers. The front page calls it in a cached block that has no
 * {@code vary}. Dollhouse repeats the calls on each request, and picks the entry by their results.
 */
public final class Rewards {
  private static final int GOLD_POINTS = 500;
  private static final int POINTS_PER_ITEM = 10;

  private final Account account;
  private final Cart cart;

  Rewards(Account account, Cart cart) {
    this.account = account;
    this.cart = cart;
  }

  public String level() {
    return points() >= GOLD_POINTS ? "Gold" : "Bronze";
  }

  public int points() {
    return account.points();
  }

  public int pointsForCart() {
    return cart.getCount() * POINTS_PER_ITEM;
  }
}
