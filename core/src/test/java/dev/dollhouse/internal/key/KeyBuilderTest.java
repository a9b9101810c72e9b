package dev.dollhouse.internal.key;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyBuilderTest {
  private final Shapes shapes =
      new Shapes(List.of(new ModelType<>(Model.class, Model::id, Model::version)));

  record Model(Long id, int version) {}

  private KeyBuilder key(Consumer<KeyBuilder> values) {
    var key = new KeyBuilder(shapes, lazy -> false);
    values.accept(key);
    return key;
  }

  @Test
  void valuesThatLookAlikeHaveOtherKeysHereAndInASharedStore() {
    String huge = "x".repeat(20_000);
    List<Key> keys =
        Stream.<List<?>>of(
                List.of(1),
                List.of(1L),
                List.of("1"),
                List.of("a", "bc"),
                List.of("ab", "c"),
                List.of("null"),
                Collections.singletonList(null),
                List.of(huge + "a" + huge),
                List.of(huge + "b" + huge))
            .map(values -> key(key -> values.forEach(key::addConstant)).identity())
            .toList();

    assertThat(keys).doesNotHaveDuplicates().map(Key::toString).doesNotHaveDuplicates();
  }

  @Test
  void aVersionOrAColumnLeavesTheIdentityAsItIs() {
    KeyBuilder first =
        key(key -> assertThat(key.addModel(new Model(1L, 1)) && key.addColumn(12)).isTrue());

    for (KeyBuilder edited :
        List.of(
            key(key -> assertThat(key.addModel(new Model(1L, 2)) && key.addColumn(12)).isTrue()),
            key(key -> assertThat(key.addModel(new Model(1L, 1)) && key.addColumn(14)).isTrue()))) {
      assertThat(edited.identity()).isEqualTo(first.identity());
      assertThat(edited.holdsVersion(first.version())).isFalse();
    }
  }

  @Test
  void anUnsavedModelAndAnOpaqueObjectHaveNoKey() {
    var key = new KeyBuilder(shapes, lazy -> false);

    assertThat(key.addModel(new Model(null, 1))).isFalse();
    assertThat(key.addContent(new Object())).isFalse();
    assertThat(key.identity()).isEqualTo(Key.EMPTY);
  }

  @Test
  void aSnapshotKeysAValueAsItWas() {
    List<String> names = new ArrayList<>(List.of("a"));
    Key before = key(key -> key.addContent(names)).identity();
    Object snapshot = key(key -> {}).snapshot(names);
    names.add("b");

    assertThat(key(key -> key.addContent(snapshot)).identity()).isEqualTo(before);
    assertThat(key(key -> key.addContent(names)).identity()).isNotEqualTo(before);
  }

  @Test
  void aKeyThatSharesAPrefixEqualsOneMadeAfresh() {
    KeyBuilder reused = key(key -> key.addConstant("site"));
    reused.keepAsPrefix();
    reused.addConstant("first");
    reused.rewind();
    reused.addConstant("second");

    assertThat(reused.lend())
        .isEqualTo(key(key -> List.of("site", "second").forEach(key::addConstant)).identity());
  }
}
