package dev.dollhouse.hibernate;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.hibernate.annotations.BatchSize;
import org.hibernate.annotations.Formula;
import org.hibernate.annotations.Immutable;
import org.hibernate.annotations.SQLRestriction;
import org.hibernate.annotations.Subselect;

/** Entities on a hand-written schema, which has parts that Hibernate's mapping does not know of. */
final class Catalog {
  static final int PRODUCTS = 40;

  static final Class<?>[] TYPES =
      Arrays.stream(Catalog.class.getDeclaredClasses())
          .filter(type -> type.isAnnotationPresent(Entity.class))
          .toArray(Class<?>[]::new);

  static final String[] SCHEMA = {
    "create table brand (id bigint primary key, name varchar(50), clicks int default 0)",
    "create table category (id bigint primary key)",
    "create table product (id bigint primary key, slug varchar(50) unique, name varchar(50),"
        + " brand_id bigint, category_id bigint, foreign key (brand_id) references brand (id))",
    "create table review (id bigint primary key, stars int, product_id bigint,"
        + " foreign key (product_id) references product (id) on delete cascade)",
    "create table note (id bigint primary key, body varchar(50), product_id bigint)",
    "create table audit (id bigint primary key)",
    "create table medium (id bigint primary key, title varchar(50))",
    "create table film (id bigint primary key, minutes int)",
    "create table coupon (id uuid primary key, cents int)",
    "create view brand_label as select id, upper(name) as label from brand"
  };

  private Catalog() {}

  /**
   * Returns the SQL that fills the schema: two brands, and products that each have a review and a
   * note.
   */
  static String[] rows() {
    return new String[] {
      "delete from note",
      "delete from film",
      "delete from medium",
      "insert into medium values (1, 'Up'), (2, 'Down')",
      "insert into film values (1, 90), (2, 100)",
      "delete from review",
      "delete from product",
      "delete from brand",
      "delete from category",
      "insert into brand (id, name) values (1, 'Acme'), (2, 'Bolt')",
      "insert into category values (1), (2)",
      "insert into product values " + each("(#, 'p#', 'Product #', 1, 1)"),
      "insert into review values " + each("(#, 3, #)"),
      "insert into note values " + each("(#, 'Note #', #)")
    };
  }

  private static String each(String row) {
    return IntStream.rangeClosed(1, PRODUCTS)
        .mapToObj(id -> row.replace("#", String.valueOf(id)))
        .collect(Collectors.joining(", "));
  }

  @Entity(name = "Brand")
  @Table(name = "brand")
  @BatchSize(size = 8)
  public static class Brand {
    @Id Long id;
    String name;

    @OneToMany(mappedBy = "brand")
    @BatchSize(size = 8)
    List<Product> products = new ArrayList<>();

    public String getName() {
      return name;
    }
  }

  @Entity(name = "Category")
  @Table(name = "category")
  public static class Category {
    @Id Long id;

    @Formula("(select count(*) from product p where p.category_id = id)")
    int size;
  }

  @Entity(name = "Product")
  @Table(name = "product")
  public static class Product {
    @Id Long id;
    String slug;
    String name;

    @ManyToOne(fetch = FetchType.LAZY)
    Brand brand;

    @ManyToOne(fetch = FetchType.LAZY)
    Category category;

    @OneToMany(mappedBy = "product")
    List<Review> reviews = new ArrayList<>();

    @OneToMany
    @JoinColumn(name = "product_id", insertable = false, updatable = false)
    @SQLRestriction("body <> 'hidden'")
    List<Note> notes = new ArrayList<>();

    public Brand getBrand() {
      return brand;
    }
  }

  @Entity(name = "Review")
  @Table(name = "review")
  public static class Review {
    @Id Long id;
    int stars;

    @ManyToOne(fetch = FetchType.LAZY)
    Product product;
  }

  @Entity(name = "Note")
  @Table(name = "note")
  public static class Note {
    @Id Long id;
    String body = "Added";

    @Column(name = "product_id")
    Long productId;
  }

  @Entity(name = "Audit")
  @Table(name = "audit")
  public static class Audit {
    @Id Long id;
  }

  @Entity(name = "Medium")
  @Table(name = "medium")
  @Inheritance(strategy = InheritanceType.JOINED)
  public static class Medium {
    @Id Long id;
    String title;
  }

  @Entity(name = "Film")
  @Table(name = "film")
  public static class Film extends Medium {
    int minutes;
  }

  @Entity(name = "Coupon")
  @Table(name = "coupon")
  public static class Coupon {
    @Id UUID id = UUID.randomUUID();
    int cents;
  }

  /** A product with all that its page shows. */
  @Entity(name = "Offer")
  @Table(name = "product")
  @Immutable
  public static class Offer {
    @Id Long id;
    String slug;
    String name;
    @ManyToOne Brand brand;

    @OneToMany(fetch = FetchType.EAGER)
    @JoinColumn(name = "product_id", insertable = false, updatable = false)
    List<Review> reviews;
  }

  @Entity(name = "Rating")
  @Table(name = "product")
  @Immutable
  public static class Rating {
    @Id Long id;

    @Formula("(select sum(r.stars) from review r where r.product_id = id)")
    Integer stars;
  }

  @Entity(name = "Total")
  @Subselect(
      "select p.brand_id as id, sum(r.stars) as stars from product p join review r on r.product_id = p.id group by p.brand_id")
  @Immutable
  public static class Total {
    @Id Long id;
    Integer stars;
  }

  @Entity(name = "BrandLabel")
  @Table(name = "brand_label")
  @Immutable
  public static class BrandLabel {
    @Id Long id;
    String label;
  }
}
