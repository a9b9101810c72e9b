package dev.dollhouse.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlFragmentTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "(select count(*) from review r where r.product_id = id)",
        "(SELECT coalesce(avg(r.stars), 0)\n FROM shop.Review AS r WHERE r.ok = true AND id=r.product_id)",
        "select max(stars) from review where review.product_id = {alias}.id and stars > 1"
      })
  void findsTheColumnThatLeadsToTheOwner(String formula) {
    assertThat(new SqlFragment(formula).correlation("id"))
        .isEqualTo(new SqlFragment.Correlation("review", "product_id"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(select count(*) from review r where r.product_id = id or r.pinned)",
        "(select count(*) from review r where r.product_id = id + 1)",
        "(select count(*) from review r where r.product_id <= id)",
        "(select count(*) from review r where r.product_id = r.id)",
        "(select count(*) from review r where not (r.ok and r.product_id = id))",
        "(select count(*) from review r join vote v on v.id = r.id where r.product_id = id)",
        "(select count(*) from review r, vote v where r.product_id = id)",
        "(select count(*) from review r where r.product_id = id) / (select count(*) from review)"
      })
  void findsNoneIfOtherRowsMayCount(String formula) {
    assertThat(new SqlFragment(formula).correlation("id")).isNull();
  }

  @Test
  void findsTablesAndColumns() {
    assertThat(new SqlFragment("price * 2").tables()).isEmpty();
    assertThat(new SqlFragment("select count(*) from \"Order Lines\"").tables())
        .contains("order lines");
    assertThat(new SqlFragment("select count(*), max(a) from t").columns()).contains("a");
    assertThat(new SqlFragment("select t.* from t").columns()).isNull();
  }
}
