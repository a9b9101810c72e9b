package dev.dollhouse.demo.catalog;

import jakarta.persistence.EntityManager;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.TypedQuery;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.hibernate.Hibernate;

/** One request's queries. Keep it open while rendering, so that templates can load lazily. */
public final class Catalog implements AutoCloseable {
  /**
   * The tag of everything that lists products. A product appears when its time comes, with no write
   * for Dollhouse to see, so a purge of this tag is scheduled for that time.
   */
  public static final String LISTINGS = "listings";

  static final int PAGE_SIZE = 12;
  static final int SHELF_SIZE = 6;

  private final EntityManager entities;

  Catalog(EntityManager entities) {
    this.entities = entities;
  }

  public Optional<Product> product(long id) {
    return Optional.ofNullable(entities.find(Product.class, id));
  }

  public Optional<Review> review(long id) {
    return Optional.ofNullable(entities.find(Review.class, id));
  }

  /** One page of a category, counting from 1. */
  public List<Product> products(Category category, int page) {
    return listing(
            "from Product where appearsAt <= :now and category = :category order by id",
            Product.class)
        .setParameter("category", category)
        .setFirstResult((page - 1) * PAGE_SIZE)
        .setMaxResults(PAGE_SIZE)
        .getResultList();
  }

  /**
   * The same page with its reviews loaded. Left to the view, the first card would load the reviews
   * of all twelve, and would then be purged by an edit to any of them.
   */
  public List<Product> productsWithReviews(Category category, int page) {
    List<Product> products = products(category, page);
    products.forEach(product -> Hibernate.initialize(product.getReviews()));
    return products;
  }

  public List<Product> products(Set<Long> ids) {
    return entities
        .createQuery("from Product where id in :ids order by name", Product.class)
        .setParameter("ids", ids)
        .getResultList();
  }

  public List<Product> bestSellers() {
    return listing("from Product where appearsAt <= :now order by sold desc, id", Product.class)
        .setMaxResults(SHELF_SIZE)
        .getResultList();
  }

  /** The products that have not appeared yet, the soonest first. */
  public List<Product> awaitingLaunch() {
    return listing("from Product where appearsAt > :now order by appearsAt, id", Product.class)
        .getResultList();
  }

  /** The products with these ids, in the same order. */
  public List<Product> inOrder(List<Long> ids) {
    return products(Set.copyOf(ids)).stream()
        .sorted(Comparator.comparingInt(product -> ids.indexOf(product.getId())))
        .toList();
  }

  /** The ids of all products, ordered by the sum of their reviews' stars, highest first. */
  List<Long> idsByStars() {
    return listing(
            """
            select p.id from Product p left join p.reviews r where p.appearsAt <= :now
            group by p.id order by sum(r.stars) desc nulls last, p.id
            """,
            Long.class)
        .getResultList();
  }

  int pageCount(Category category) {
    return pagesUpTo(category, Long.MAX_VALUE);
  }

  /** The page of its category on which a product is listed. */
  public int pageOf(Product product) {
    return pagesUpTo(product.getCategory(), product.getId());
  }

  /**
   * Commits the edits made to loaded entities.
   *
   * @return false, with nothing saved, if another request changed one of them first
   */
  public boolean save() {
    entities.getTransaction().begin();
    try {
      entities.flush();
      entities.getTransaction().commit();
      return true;
    } catch (OptimisticLockException e) {
      return false;
    } finally {
      if (entities.getTransaction().isActive()) {
        entities.getTransaction().rollback();
      }
    }
  }

  @Override
  public void close() {
    entities.close();
  }

  private <T> TypedQuery<T> listing(String query, Class<T> type) {
    return entities.createQuery(query, type).setParameter("now", Instant.now());
  }

  private int pagesUpTo(Category category, long lastId) {
    long count =
        listing(
                "select count(*) from Product where appearsAt <= :now and category = :category and id <= :id",
                Long.class)
            .setParameter("category", category)
            .setParameter("id", lastId)
            .getSingleResult();
    return Math.toIntExact((count + PAGE_SIZE - 1) / PAGE_SIZE);
  }
}
