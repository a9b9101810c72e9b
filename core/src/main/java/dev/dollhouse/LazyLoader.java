package dev.dollhouse;

import java.io.Serializable;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The lambda or method reference that {@link FragmentCache#lazy} takes. It is never serialized:
 * extending {@link Serializable} makes the compiler record its place in the code.
 */
@FunctionalInterface
public interface LazyLoader<T extends @Nullable Object> extends Callable<T>, Serializable {}
