package com.example.bench;

import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;

/** Puts Caffeine before the blog's services. Its order makes an eviction follow the commit. */
@EnableCaching(order = Ordered.HIGHEST_PRECEDENCE)
@Import({CachedReading.class, EvictingWriting.class})
class CachedServices {}
