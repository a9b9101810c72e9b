package dev.dollhouse.demo.admin;

import dev.dollhouse.demo.catalog.Product;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;

/** The fields of a product that an admin may change. */
public record ProductForm(String version, String name, String description, String price)
    implements Form<Product> {

  @Override
  public boolean isCurrent(Product product) {
    return version.equals(String.valueOf(product.getVersion()));
  }

  @Override
  public boolean matches(Product product) {
    return name.equals(product.getName())
        && description.equals(product.getDescription())
        && new BigDecimal(price).compareTo(product.getPrice()) == 0;
  }

  @Override
  public Map<String, String> errors() {
    Map<String, String> errors = new HashMap<>();
    if (!Form.fits(name, 60)) {
      errors.put("name", "Enter a name of 1 to 60 characters.");
    }
    if (!Form.fits(description, 250)) {
      errors.put("description", "Enter a description of 1 to 250 characters.");
    }
    if (!price.matches("[0-9]{1,4}(\\.[0-9]{1,2})?") || new BigDecimal(price).signum() == 0) {
      errors.put("price", "Enter a price from 0.01 to 9999.99, such as 12.50.");
    }
    return errors;
  }

  @Override
  public void applyTo(Product product) {
    product.edit(name, description, new BigDecimal(price));
  }
}
