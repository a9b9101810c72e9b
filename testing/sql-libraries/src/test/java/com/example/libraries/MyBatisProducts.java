package com.example.libraries;

import java.util.List;
import java.util.Optional;
import org.springframework.transaction.support.TransactionTemplate;

/** The same mapper on one of MyBatis's executors. */
record MyBatisProducts(ProductMapper mapper, TransactionTemplate transaction) implements Products {
  @Override
  public Optional<Product> find(String slug) {
    return mapper.find(slug);
  }

  @Override
  public List<Product> all() {
    return mapper.all();
  }

  @Override
  public void add(String slug, String name) {
    mapper.add(slug, name);
  }

  @Override
  public void rename(String slug, String name) {
    mapper.rename(slug, name);
  }

  @Override
  public void renameAll(List<String> slugs, String name) {
    transaction.executeWithoutResult(status -> slugs.forEach(slug -> mapper.rename(slug, name)));
  }

  @Override
  public void delete(String slug) {
    mapper.delete(slug);
  }
}
