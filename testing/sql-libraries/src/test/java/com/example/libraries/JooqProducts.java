package com.example.libraries;

import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.table;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jooq.BatchBindStep;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Records;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.springframework.stereotype.Component;

/** Its names are quoted and qualified, as those of jOOQ's generated classes are. */
@Component("jooq")
class JooqProducts implements Products {
  private final DSLContext sql;
  private final Table<?> product;
  private final Field<Long> id;
  private final Field<String> slug;
  private final Field<String> name;

  JooqProducts(DSLContext sql) {
    this.sql = sql;
    UnaryOperator<String> stored =
        word -> sql.family() == SQLDialect.H2 ? word.toUpperCase(Locale.ROOT) : word;
    String schema = sql.fetchValue(org.jooq.impl.DSL.currentSchema());
    product = table(name(schema, stored.apply("product")));
    id = field(product.getQualifiedName().append(stored.apply("id")), Long.class);
    slug = field(product.getQualifiedName().append(stored.apply("slug")), String.class);
    name = field(product.getQualifiedName().append(stored.apply("name")), String.class);
  }

  @Override
  public Optional<Product> find(String wanted) {
    return sql.select(id, slug, name)
        .from(product)
        .where(slug.eq(wanted))
        .limit(1)
        .fetchOptional(Records.mapping(Product::new));
  }

  @Override
  public List<Product> all() {
    return sql.select(id, slug, name)
        .from(product)
        .orderBy(id)
        .fetch(Records.mapping(Product::new));
  }

  @Override
  public void add(String newSlug, String newName) {
    sql.insertInto(product, slug, name).values(newSlug, newName).returningResult(id).fetchSingle();
  }

  @Override
  public void rename(String wanted, String newName) {
    sql.update(product).set(name, newName).where(slug.eq(wanted)).execute();
  }

  @Override
  public void renameAll(List<String> slugs, String newName) {
    BatchBindStep batch = sql.batch(sql.update(product).set(name, "").where(slug.eq("")));
    for (String each : slugs) {
      batch = batch.bind(newName, each);
    }
    batch.execute();
  }

  @Override
  public void delete(String wanted) {
    sql.deleteFrom(product).where(slug.eq(wanted)).execute();
  }
}
