package dev.dollhouse.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        " UPDATE t set a = 1",
        "-- why\ninsert into t values (1)",
        "/* a */ /* b */ truncate t",
        "with old as (delete from t returning *) select * from old",
        "with n as (select 1) update t set a = 1",
        "replace into t values (1)"
      })
  void findsAWrite(String sql) {
    assertThat(Sql.writes(sql)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from t for update",
        "/* update */ select 1",
        "with n as (select (replace(a, 'b', 'c')) from t) select updated from n"
      })
  void takesNoQueryForAWrite(String sql) {
    assertThat(Sql.writes(sql)).isFalse();
  }

  @Test
  void findsTablesAndLeavesOutColumnsAndText() {
    assertThat(
            Sql.namesIn("select p1_0.brand, 'label' from shop.[Order Lines] p1_0, `a`.`b`, \"c\""))
        .contains("Order Lines", "b", "c")
        .doesNotContain("brand", "label");
  }
}
