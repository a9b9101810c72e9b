package dev.dollhouse.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Keeps a program that follows the last release's manual compiling and linking. */
class ReleasedApiTest {
  private static final Api CODEC =
      Api.parse(
          """
          public interface dev.dollhouse.Codec {
            public abstract byte[] encode(java.lang.String);
          }
          """);

  @Test
  void nothingOfTheLastReleaseIsRemovedOrChanged() throws IOException {
    Api released = Api.parse(Files.readString(Path.of("released-api.txt")));

    assertThat(released.types()).containsKey("dev.dollhouse.FragmentCache");
    assertThat(released.brokenBy(DocumentedApi.publicClasses()))
        .as(
            "Changes that break users' programs. Undo each one. If users gain by it, give the upgrade"
                + " step in CHANGELOG.md, and change its line in testing/api/released-api.txt.")
        .isEmpty();
  }

  /** A release copies the file that this writes over {@code released-api.txt}. */
  @Test
  void theNextReleaseHasWhatTheManualNamesAndWhatThatReturns() throws IOException {
    Api next =
        DocumentedApi.select(DocumentedApi.publicClasses(), DocumentedApi.manual(Path.of("../..")));
    Files.writeString(Path.of("target/next-api.txt"), next.text());

    assertThat(next.types())
        .containsKeys("dev.dollhouse.sql.SqlWatch", "dev.dollhouse.FragmentCache$Builder")
        .doesNotContainKey("dev.dollhouse.hibernate.DollhouseIntegrator");
    assertThat(next.text()).contains(" lazy(").doesNotContain(" engine()");
    assertThat(Api.parse(next.text())).isEqualTo(next);
  }

  @Test
  void aRemovedOrHiddenClassIsABreak() {
    assertThat(CODEC.brokenBy(edited("Codec", "Coder")))
        .containsExactly("dev.dollhouse.Codec is gone, or is not public");
    assertThat(CODEC.brokenBy(edited("public interface", "interface"))).hasSize(1);
  }

  @Test
  void aChangedMethodIsABreak() {
    assertThat(CODEC.brokenBy(edited("String", "CharSequence")))
        .contains(
            "dev.dollhouse.Codec has lost or changed: public abstract byte[] encode(java.lang.String);");
  }

  @Test
  void aSupertypeMayBeAddedButNotRemoved() {
    Api closeable = edited(" {", " extends java.lang.AutoCloseable {");

    assertThat(CODEC.brokenBy(closeable)).isEmpty();
    assertThat(closeable.brokenBy(CODEC))
        .containsExactly("dev.dollhouse.Codec has lost or changed: java.lang.AutoCloseable");
  }

  @Test
  void aNewMethodIsABreakOnlyIfUsersMustImplementIt() {
    assertThat(CODEC.brokenBy(edited("}", "  public default int size();\n}"))).isEmpty();
    assertThat(CODEC.brokenBy(edited("}", "  public abstract int size();\n}")))
        .containsExactly(
            "dev.dollhouse.Codec makes its users implement: public abstract int size();");
  }

  private static Api edited(String before, String after) {
    return Api.parse(CODEC.text().replace(before, after));
  }
}
