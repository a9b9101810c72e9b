package dev.dollhouse.scenarios.reads;

class CompiledSpelReadsTest extends ReadsSuite implements ThymeleafScenarios {
  @Override
  public Language language() {
    return Language.COMPILED_SPEL;
  }
}
