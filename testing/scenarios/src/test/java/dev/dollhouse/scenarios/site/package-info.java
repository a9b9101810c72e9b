/**
 * The fixtures of the scenarios: a real application on loopback, and browsers that visit it.
 *
 * <p>To add a scenario, extend {@link SharedSite} or one of its subclasses, and use the helpers of
 * {@link OnSite}. A {@link Visitor} requests a view and returns a {@link Page}, which has the
 * assertions. The templates are in the class-path folder that {@link Views#folder} names.
 */
package dev.dollhouse.scenarios.site;
