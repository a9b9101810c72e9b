package dev.dollhouse.sql.internal;

/**
 * Marks a data source, connection or statement whose SQL is being watched, so that none is watched
 * twice.
 */
public interface Watched {}
