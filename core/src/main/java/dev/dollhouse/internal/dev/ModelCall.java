package dev.dollhouse.internal.dev;

/**
 * A call in a controller whose result goes into the model, and nowhere else.
 *
 * @param place the source file and line
 * @param source the call, as near to the author's text as the class file tells
 * @param lazyLine the statement with {@code cache.lazy} in it
 */
record ModelCall(String place, String attribute, String source, String lazyLine) {}
