package dev.dollhouse.scenarios.blocks;

import dev.dollhouse.scenarios.site.SharedSite;

/**
 * How blocks behave, whatever renders them. An adapter extends this class and names its {@link
 * Views}, whose folder holds a template for each view that the scenarios ask for, with the same
 * output as those under {@code blocks/thymeleaf} and {@code blocks/jsp}.
 */
public abstract class BlockSuite extends SharedSite
    implements ConcurrencyScenarios,
        EditScenarios,
        HoleScenarios,
        InputScenarios,
        KeyScenarios,
        LifetimeScenarios,
        LoopScenarios,
        NestingScenarios,
        OpaqueScenarios,
        PeopleScenarios,
        PurgeScenarios,
        SettingScenarios,
        SideEffectScenarios,
        SlotScenarios,
        StaleScenarios,
        TokenScenarios,
        UncachedScenarios,
        VaryScenarios {}
