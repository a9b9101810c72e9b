package com.example.shop;

import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.server.ResponseStatusException;

@Controller
class CatalogController {
  private final Products products;
  private final Brands brands;

  CatalogController(Products products, Brands brands) {
    this.products = products;
    this.brands = brands;
  }

  @GetMapping({"/", "/catalog"})
  String catalog(Model model) {
    model.addAttribute("products", products.findAllByOrderById());
    return "catalog";
  }

  @GetMapping(path = "/catalog", headers = "HX-Request")
  String cards(Model model) {
    return catalog(model) + " :: cards";
  }

  @GetMapping("/products/{id}")
  String product(@PathVariable long id, Model model) {
    model.addAttribute("product", products.findById(id).orElseThrow(CatalogController::notFound));
    return "product";
  }

  @GetMapping("/brands/{id}")
  String brand(@PathVariable long id, Model model) {
    model.addAttribute("brand", brands.findById(id).orElseThrow(CatalogController::notFound));
    return "brand";
  }

  private static ResponseStatusException notFound() {
    return new ResponseStatusException(HttpStatus.NOT_FOUND);
  }
}
