/**
 * Real servers for tests, on free loopback ports and in temporary folders. None outlives the JVM. A
 * test that asks for a server whose program is not installed is skipped. {@link
 * dev.dollhouse.testservers.Example} gives tests the manual's examples.
 */
@NullMarked
package dev.dollhouse.testservers;

import org.jspecify.annotations.NullMarked;
