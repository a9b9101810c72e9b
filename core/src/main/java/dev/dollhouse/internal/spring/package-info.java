/**
 * What the engine needs from Spring, where the application has it. Start with {@code
 * SpringEnvironment}.
 *
 * <ul>
 *   <li>The current thread: {@code SpringSecurity}, {@code InheritedContext}, {@code SpringLocale},
 *       {@code SpringRequest}, {@code SpringTransactions}, {@code RoutingDataSources}.
 *   <li>Beans: {@code SpringBeans}, {@code SingletonNames}, {@code BeanKinds}.
 *   <li>Hooks in caches and executors: {@code BeanHooks} installs them, with {@code SpringCaches},
 *       {@code WatchedCacheMap}, {@code CacheProxies}, {@code CacheCalls} and {@code
 *       SpringExecutors}.
 *   <li>Forms: {@code SpringErrors}, {@code LazyBindingResult}.
 * </ul>
 */
@NullMarked
package dev.dollhouse.internal.spring;

import org.jspecify.annotations.NullMarked;
