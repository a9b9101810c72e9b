package dev.dollhouse.internal.key;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Transient;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;

class KeyWriterTest {
  record Point(int x, int y) {}

  record Size(int x, int y) {}

  record Dto(long id, int version, String text, Object helper) {}

  record Account(String login, int revision) {}

  static class Node {
    public Node next;
    public String name = "";
  }

  static class Service {
    String work() {
      return "";
    }
  }

  @Entity
  static class Product {
    @Id Long id = 1L;
    @Version int version;
    String name = "lamp";
    @Transient boolean inMyCart;
    @ManyToOne Product parent;
    @OneToMany List<Product> children = new ArrayList<>();
  }

  private static final Shapes SHAPES =
      new Shapes(List.of(new ModelType<>(Account.class, Account::login, Account::revision)));

  private static List<Key> key(Object value, boolean named) {
    var writer = new KeyWriter(SHAPES);
    return (named ? writer.namedValue(value) : writer.value(value))
        ? List.of(writer.identity(), writer.version())
        : null;
  }

  private static List<Key> key(Object value) {
    return key(value, false);
  }

  private static List<Object> distinctValues() {
    return Arrays.asList(
        null,
        "null",
        "",
        "1",
        1,
        1L,
        (short) 1,
        (byte) 1,
        1.0,
        1.0f,
        '1',
        true,
        "true",
        new BigDecimal("1"),
        new BigDecimal("1.0"),
        "\uD800",
        "?",
        List.of("a:b", "c"),
        List.of("a", "b:c"),
        List.of("c", "a:b"),
        List.of(List.of("a"), "b"),
        List.of(List.of("a", "b")),
        List.of(),
        Map.of(),
        Map.of("a", "b"),
        List.of("a", "b"),
        new int[] {1},
        new long[] {1},
        new byte[] {1},
        new byte[] {2},
        Optional.empty(),
        Optional.of("1"),
        new Point(1, 2),
        new Size(1, 2),
        DayOfWeek.MONDAY,
        "MONDAY",
        Locale.US,
        Locale.UK,
        Instant.ofEpochSecond(0, 1),
        Instant.ofEpochSecond(0, 2),
        LocalDate.EPOCH,
        LocalDate.EPOCH.atStartOfDay(),
        Instant.EPOCH.atZone(ZoneOffset.UTC),
        Instant.EPOCH.atZone(ZoneOffset.ofHours(1)),
        new UUID(0, 1),
        Duration.ZERO,
        java.sql.Timestamp.from(Instant.ofEpochSecond(0, 1)),
        java.sql.Timestamp.from(Instant.ofEpochSecond(0, 2)),
        "x".repeat(5000) + "a",
        "x".repeat(5000) + "b",
        new PageImpl<>(List.of("a"), PageRequest.of(0, 1), 2),
        new PageImpl<>(List.of("a"), PageRequest.of(0, 1), 3),
        new PageImpl<>(List.of("a"), PageRequest.of(0, 1, Sort.by("name")), 2),
        new PageImpl<>(List.of("a")));
  }

  @Test
  void differentValuesHaveDifferentKeysAndEqualOnesTheSame() {
    List<List<Key>> keys = distinctValues().stream().map(KeyWriterTest::key).toList();
    assertThat(keys).doesNotContainNull().doesNotHaveDuplicates();
    assertThat(distinctValues().stream().map(KeyWriterTest::key).toList()).isEqualTo(keys);
    assertThat(key(new ArrayList<>(List.of(1)))).isEqualTo(key(List.of(1)));
  }

  static Stream<Object> opaqueValues() {
    var unsaved = new Product();
    unsaved.id = null;
    Object deep = "end";
    for (int i = 0; i < 10_000; i++) {
      deep = List.of(deep);
    }
    Object wide = "leaf";
    for (int i = 0; i < 60; i++) {
      wide = List.of(wide, wide);
    }
    var lazyList =
        new AbstractList<String>() {
          @Override
          public String get(int index) {
            throw new AssertionError("loaded");
          }

          @Override
          public int size() {
            throw new AssertionError("loaded");
          }
        };
    Supplier<String> lambda = () -> "";
    return Stream.of(
            new Object(),
            new Service(),
            lambda,
            List.of(1).iterator(),
            new AtomicInteger(),
            Clock.systemUTC(),
            unsaved,
            deep,
            wide,
            lazyList,
            new Account(null, 1),
            new Dto(1, 1, "", new Service()),
            "x".repeat(9_000_000))
        .map(value -> Named.of(value.getClass().getName(), value));
  }

  @ParameterizedTest
  @MethodSource("opaqueValues")
  void anOpaqueValueWritesNothing(Object value) {
    var writer = new KeyWriter(SHAPES);
    assertThat(writer.value(List.of("before", value))).isFalse();
    assertThat(writer.identity()).isEqualTo(Key.EMPTY);
  }

  @Test
  void aCycleIsKeyedByContent() {
    var first = new Node();
    first.next = new Node();
    first.next.next = first;
    List<Key> before = key(first);
    first.next.name = "edited";
    assertThat(key(first)).isNotNull().isNotEqualTo(before);
  }

  @Test
  void anEditKeepsTheIdentityAndChangesTheVersion() {
    assertSameSlotOnly(key(List.of(new Account("ann", 1))), key(List.of(new Account("ann", 2))));
    List<Consumer<Product>> edits =
        List.of(
            p -> p.version++, p -> p.name = "typed by a visitor", p -> p.parent = new Product());
    for (Consumer<Product> edit : edits) {
      var edited = new Product();
      edit.accept(edited);
      assertSameSlotOnly(key(new Product()), key(edited));
    }
  }

  @Test
  void aTransientFieldIsInTheIdentityAndACollectionDoesNotCount() {
    var product = new Product();
    product.children.add(new Product());
    assertThat(key(product)).isEqualTo(key(new Product()));
    product.inMyCart = true;
    assertThat(key(product).get(0)).isNotEqualTo(key(new Product()).get(0));
  }

  @Test
  void aBeanWithIdAndVersionIsAModelOnlyWhenNamed() {
    assertThat(key(new Dto(1, 1, "a", null)).get(0))
        .isNotEqualTo(key(new Dto(1, 2, "a", null)).get(0));
    assertSameSlotOnly(
        key(new Dto(1, 1, "a", new Service()), true), key(new Dto(1, 2, "a", new Service()), true));
    assertSameSlotOnly(
        key(new Dto(1, 1, "Ann's", null), true), key(new Dto(1, 1, "Ben's", null), true));
  }

  @Test
  void textsDifferWhereverTheyFallInAWord() {
    Set<List<String>> pairs = new HashSet<>();
    for (int length = 0; length <= 18; length++) {
      for (int at = 0; at < length; at++) {
        for (char odd : new char[] {0, 'a', 0xFF, 0x100, 0x161, 0xD800}) {
          String text = new StringBuilder("\0".repeat(length - 1)).insert(at, odd).toString();
          pairs.add(List.of(text, ""));
          pairs.add(List.of(text.substring(0, at), text.substring(at)));
        }
      }
    }
    assertThat(pairs.stream().map(KeyWriterTest::key).distinct()).hasSameSizeAs(pairs);
  }

  @Test
  void wholeNumbersDifferInEveryBit() {
    Stream<Long> numbers =
        LongStream.range(0, 64).boxed().flatMap(bit -> Stream.of(1L << bit, ~(1L << bit)));
    assertThat(numbers.map(KeyWriterTest::key).distinct()).hasSize(128);
  }

  /** Scheduled purges keep tags, so a later release must give this id the same one. */
  @Test
  void theTagOfACompositeIdNeverChanges() {
    assertThat(
            ModelTags.nameOf(
                SHAPES, List.of(7L, "Ann", new Point(1, -2), LocalDate.of(2020, 1, 2))))
        .isEqualTo("900932c026793eddc0ea12c61a307eed7015bb35");
  }

  @Test
  void tagsReachLoadedModelsButNotSiblings() {
    var parent = new Product();
    for (long id = 2; id <= 3; id++) {
      var child = new Product();
      child.id = id;
      child.parent = parent;
      parent.children.add(child);
    }
    Set<String> tags = new HashSet<>();
    var walk = new ModelTags(SHAPES, tags);
    walk.collect(Map.of("a", parent.children.get(0), "b", new Account(" Ann", 1)));
    assertThat(tags).containsExactlyInAnyOrder("product/2", "product/1", "account/ann");
    walk.collect(parent);
    assertThat(tags).contains("product/3");
  }

  private static void assertSameSlotOnly(List<Key> one, List<Key> other) {
    assertThat(one.get(0)).isEqualTo(other.get(0));
    assertThat(one.get(1)).isNotEqualTo(other.get(1));
  }
}
