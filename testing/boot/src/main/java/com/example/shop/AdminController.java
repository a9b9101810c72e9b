package com.example.shop;

import java.math.BigDecimal;
import org.springframework.stereotype.Controller;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/admin")
@Transactional
class AdminController {
  private static final String CATALOG = "redirect:/catalog";

  private final Products products;
  private final Brands brands;

  AdminController(Products products, Brands brands) {
    this.products = products;
    this.brands = brands;
  }

  @GetMapping
  String forms() {
    return "admin";
  }

  @PostMapping("/add")
  String add(@RequestParam String name, @RequestParam long brand) {
    products.save(new Product(name, BigDecimal.TEN, brands.getReferenceById(brand)));
    return CATALOG;
  }

  @PostMapping("/edit")
  String edit(@RequestParam long id, @RequestParam String name, @RequestParam long brand) {
    Product product = products.findById(id).orElseThrow();
    product.setName(name);
    product.setBrand(brands.getReferenceById(brand));
    return CATALOG;
  }

  @PostMapping("/remove")
  String remove(@RequestParam long id) {
    products.deleteById(id);
    return CATALOG;
  }

  @PostMapping("/rename")
  String rename(@RequestParam long brand, @RequestParam String name) {
    brands.findById(brand).orElseThrow().setName(name);
    return CATALOG;
  }
}
