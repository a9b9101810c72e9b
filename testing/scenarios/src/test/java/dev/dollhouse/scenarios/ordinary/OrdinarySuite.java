package dev.dollhouse.scenarios.ordinary;

import dev.dollhouse.scenarios.site.SharedSite;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Everyday templates over everyday data get hits across users, and log no warning. */
abstract class OrdinarySuite extends SharedSite implements EntityScenarios, ValueScenarios {
  private Clinic clinic;

  @Override
  public final Clinic clinic() {
    return clinic;
  }

  @BeforeAll
  final void openClinic() {
    clinic = new Clinic();
  }

  @BeforeEach
  final void restoreRows() {
    clinic.restoreRows();
  }

  @AfterAll
  final void closeClinic() {
    clinic.close();
  }
}
