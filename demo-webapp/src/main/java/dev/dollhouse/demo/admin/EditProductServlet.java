package dev.dollhouse.demo.admin;

import static dev.dollhouse.demo.web.Parameters.text;

import dev.dollhouse.demo.catalog.Catalog;
import dev.dollhouse.demo.catalog.Database;
import dev.dollhouse.demo.catalog.Product;
import dev.dollhouse.demo.web.Views;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;

/** Edits a product, at {@code /admin/products/42}. */
public final class EditProductServlet extends EditServlet<Product> {
  public EditProductServlet(Database database, Views views) {
    super("edit-product", database, views);
  }

  @Override
  Optional<Product> find(Catalog catalog, int id) {
    return catalog.product(id);
  }

  @Override
  ProductForm formOf(Product product) {
    return new ProductForm(
        String.valueOf(product.getVersion()),
        product.getName(),
        product.getDescription(),
        product.getPrice().toPlainString());
  }

  @Override
  ProductForm submitted(HttpServletRequest request) {
    return new ProductForm(
        text(request, "version"),
        text(request, "name"),
        text(request, "description"),
        text(request, "price"));
  }

  @Override
  String elementId(Product product) {
    return "product-" + product.getId();
  }

  @Override
  Product productOf(Product product) {
    return product;
  }
}
