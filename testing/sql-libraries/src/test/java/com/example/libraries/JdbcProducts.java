package com.example.libraries;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.stereotype.Component;

@Component("jdbc")
record JdbcProducts(JdbcClient client, JdbcTemplate template) implements Products {
  private static final String RENAME = "UPDATE product SET name = ? WHERE slug = ?";

  @Override
  public Optional<Product> find(String slug) {
    return client
        .sql("SELECT * FROM product WHERE slug = :slug")
        .param("slug", slug)
        .query(Product.class)
        .optional();
  }

  @Override
  public List<Product> all() {
    return template.query(
        "SELECT * FROM product ORDER BY id", new DataClassRowMapper<>(Product.class));
  }

  @Override
  public void add(String slug, String name) {
    new SimpleJdbcInsert(template)
        .withTableName("product")
        .usingColumns("slug", "name")
        .usingGeneratedKeyColumns("id")
        .executeAndReturnKey(Map.of("slug", slug, "name", name));
  }

  @Override
  public void rename(String slug, String name) {
    template.update(RENAME, name, slug);
  }

  @Override
  public void renameAll(List<String> slugs, String name) {
    template.batchUpdate(RENAME, slugs.stream().map(slug -> new Object[] {name, slug}).toList());
  }

  @Override
  public void delete(String slug) {
    client.sql("DELETE FROM product WHERE slug = ?").param(slug).update();
  }
}
