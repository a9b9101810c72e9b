/**
 * Times the demo blog beside its peers. It is outside {@code dev.dollhouse}, since Dollhouse treats
 * the root package of the running classes as the application's.
 */
@NullMarked
package com.example.bench;

import org.jspecify.annotations.NullMarked;
