package dev.dollhouse.scenarios.reads.shop;

import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.List;
import org.hibernate.Session;
import org.springframework.stereotype.Component;

/** The shop's queries. */
@Component("catalog")
public class Catalog {
  @PersistenceContext private EntityManager entities;

  /** Returns the product, with its brand and reviews not loaded. */
  public Product product(long id) {
    return entities.find(Product.class, id);
  }

  public List<Product> products() {
    return entities.createQuery("from Product order by id", Product.class).getResultList();
  }

  /** Returns the product with only the user's own reviews. */
  public Product withOwnReviews(long id) {
    return entities
        .createQuery(
            "from Product p join fetch p.reviews r where p.id = ?1 and r.author.name = ?2",
            Product.class)
        .setParameter(1, id)
        .setParameter(2, Ctx.user())
        .getSingleResult();
  }

  /** Hides other people's reviews for the rest of the request. */
  public void showOnlyOwnReviews() {
    entities.unwrap(Session.class).enableFilter("writtenBy").setParameter("name", Ctx.user());
  }

  /** Returns the product, with the user's own reviews marked. */
  public Product withMarkedReviews(long id) {
    Product product = product(id);
    product.getReviews().forEach(r -> r.setMine(r.getAuthor().getName().equals(Ctx.user())));
    return product;
  }

  public List<Review> reviews() {
    return entities
        .createQuery(
            "from Review r join fetch r.product where r.product.id = 1 order by r.id", Review.class)
        .getResultList();
  }

  public Member me() {
    return entities.find(Member.class, Ctx.user());
  }

  /** Returns the tenant's notes. */
  public String notes() {
    Calls.count("notes");
    return String.join(
        ", ",
        entities.createQuery("select text from Note order by id", String.class).getResultList());
  }
}
