package com.example.libraries;

import java.util.List;
import java.util.Optional;
import org.springframework.data.repository.ListCrudRepository;

interface ProductRepository extends ListCrudRepository<Product, Long> {
  Optional<Product> findBySlug(String slug);

  List<Product> findAllByOrderById();

  List<Product> findBySlugIn(List<String> slugs);
}
