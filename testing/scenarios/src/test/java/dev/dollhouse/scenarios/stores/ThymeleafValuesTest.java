package dev.dollhouse.scenarios.stores;

class ThymeleafValuesTest extends ValueViewsSuite {}
