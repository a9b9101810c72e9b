package dev.dollhouse.demo.catalog;

import jakarta.persistence.Embeddable;

/** How a product is drawn: a symbol in {@code art.svg} and a colour class in {@code shop.css}. */
@Embeddable
public record Picture(String shape, String colour) {}
