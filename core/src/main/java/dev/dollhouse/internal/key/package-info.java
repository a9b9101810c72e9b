/**
 * Turns values into keys, and models into tags. Internal.
 *
 * <p>Start with {@code Shapes}, which sorts each class into a {@code Shape}: scalar, collection,
 * bean, model, entity or opaque. {@code KeyBuilder} then collects a block's values into a {@code
 * Key}, and has {@code KeyWriter} encode those that are not constants. {@code ModelTags} finds the
 * tags of the models in a value. {@code Lazy}, {@code CollectionViews} and {@code BatchLoads} look
 * at Hibernate's associations without loading them.
 *
 * <p>Every other internal package may use this one, so it also has the small tools that they share:
 * {@code BoundedMap}, {@code ClassFiles}, {@code Fields}, {@code Heap}, {@code Log}, {@code Names}
 * and {@code TextNormalizer}.
 */
@NullMarked
package dev.dollhouse.internal.key;

import org.jspecify.annotations.NullMarked;
