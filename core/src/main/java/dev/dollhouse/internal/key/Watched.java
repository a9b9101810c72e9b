package dev.dollhouse.internal.key;

/**
 * Marks one of Dollhouse's wrappers, such as that of the request or of a JDBC connection. It
 * reports each read that is made through it, so the object itself needs no key.
 */
public interface Watched {}
