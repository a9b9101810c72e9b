package dev.dollhouse.scenarios.reads.shop;

/** An amount that a converter prints in the user's own currency. */
public record Money(int amount) {}
