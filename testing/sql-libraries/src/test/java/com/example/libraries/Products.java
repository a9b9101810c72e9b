package com.example.libraries;

import java.util.List;
import java.util.Optional;

/** What the shop does with its table, in the way of one library. */
public interface Products {
  Optional<Product> find(String slug);

  List<Product> all();

  void add(String slug, String name);

  void rename(String slug, String name);

  /** Gives several products one name, in a batch where the library has those. */
  void renameAll(List<String> slugs, String name);

  void delete(String slug);
}
