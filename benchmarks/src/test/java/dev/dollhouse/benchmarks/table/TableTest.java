package dev.dollhouse.benchmarks.table;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void judgesEachRatioAgainstItsTarget() {
    Measurement any = Measurement.of(TableTest.class, "any");
    Table table = new Table();
    table.add(new Row("loop, all hits", any, any).atMost(0.4), 20, 50);
    table.add(new Row("misses", any, any).atMost(1.15), 120, 100);
    table.add(new Row("floor", any, any), 75, 60);

    assertThat(table.csv())
        .isEqualTo(
            """
            case,ours,peer,ratio,target
            "loop, all hits",20.0,50.0,0.400,<= 0.40 met
            misses,120.0,100.0,1.200,<= 1.15 MISSED
            floor,75.0,60.0,1.250,
            """);
  }
}
