package dev.dollhouse.internal.key;

/** Marks an object that reports each read by itself, so that holding it needs no key. */
public interface Watched {}
