package dev.dollhouse.scenarios.stores;

import org.junit.jupiter.api.Tag;

@Tag("jedis")
class ThymeleafSharingTest extends SharingSuite {}
