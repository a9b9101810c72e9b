package dev.dollhouse.demo.web;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** A view technology, for a page that exists in both. */
@FunctionalInterface
public interface Renderer {
  void render(String view, HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException;
}
