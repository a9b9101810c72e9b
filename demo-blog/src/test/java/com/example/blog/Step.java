package com.example.blog;

import java.util.Map;

/** One request. It is a POST if it has a form. */
public record Step(String user, String path, Map<String, String> form) {
  static final String GUEST = "";

  static Step get(String user, String path) {
    return new Step(user, path, Map.of());
  }
}
