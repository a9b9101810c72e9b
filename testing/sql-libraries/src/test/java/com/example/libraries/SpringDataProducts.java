package com.example.libraries;

import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

@Component("spring-data")
record SpringDataProducts(ProductRepository repository) implements Products {
  @Override
  public Optional<Product> find(String slug) {
    return repository.findBySlug(slug);
  }

  @Override
  public List<Product> all() {
    return repository.findAllByOrderById();
  }

  @Override
  public void add(String slug, String name) {
    repository.save(new Product(null, slug, name));
  }

  @Override
  public void rename(String slug, String name) {
    repository.save(new Product(find(slug).orElseThrow().id(), slug, name));
  }

  @Override
  public void renameAll(List<String> slugs, String name) {
    repository.saveAll(
        repository.findBySlugIn(slugs).stream()
            .map(each -> new Product(each.id(), each.slug(), name))
            .toList());
  }

  @Override
  public void delete(String slug) {
    repository.delete(find(slug).orElseThrow());
  }
}
