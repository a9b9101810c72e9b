package dev.dollhouse.scenarios.reads;

class OgnlReadsTest extends ReadsSuite implements ThymeleafScenarios {
  @Override
  public Language language() {
    return Language.OGNL;
  }
}
