package dev.dollhouse;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.dollhouse");

  /** From the outside in. */
  private static final List<String> LAYERS =
      List.of(
          ".servlet",
          ".internal.web",
          ".internal.mvc",
          ".internal.dev.page",
          "",
          ".internal.settings",
          ".internal.spring",
          ".internal.mybatis",
          ".internal.othercache",
          ".internal.context",
          ".internal.dev",
          ".report",
          ".internal.value",
          ".internal.block",
          ".internal.finding",
          ".internal.read",
          ".internal.cdn",
          ".internal.store",
          ".internal.purge",
          ".internal.key",
          ".spi");

  private static String packages(String layer) {
    return "dev.dollhouse" + layer + (layer.endsWith(".store") ? ".." : "");
  }

  @Test
  void arrowsPointInward() {
    for (int i = 1; i < LAYERS.size(); i++) {
      String[] outer =
          LAYERS.subList(0, i).stream().map(ArchitectureTest::packages).toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage(packages(LAYERS.get(i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(outer)
          .check(CORE);
    }
    slices().matching("dev.(**)").should().beFreeOfCycles().check(CORE);
  }

  @Test
  void onlyTheHiddenEngineLeadsFromTheApiToInternals() {
    var internal = resideInAnyPackage("dev.dollhouse.internal..");

    assertThat(
            CORE.stream()
                .filter(type -> type.getPackageName().matches("dev\\.dollhouse(\\.spi)?"))
                .filter(type -> type.getModifiers().contains(PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(PUBLIC))
                .filter(member -> member.getAllInvolvedRawTypes().stream().anyMatch(internal))
                .map(JavaMember::getFullName))
        .containsExactly("dev.dollhouse.FragmentCache.engine()");
  }

  @Test
  void redisAndSqlAreReachedOnlyAsAnyOtherStoreIs() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..store.redis", "..store.sql")
        .and()
        .haveNameNotMatching(".*\\.(StoreChoice|FragmentCache\\$Builder)")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..store.redis", "..store.sql")
        .check(CORE);
    noClasses()
        .that()
        .resideInAnyPackage("..store.redis", "..store.sql")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(Backend|SharedStore)")
        .check(CORE);
  }

  @Test
  void onlyTheServletSideImportsServlet() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "..servlet", "..internal.web", "..internal.mvc", "..internal.dev.page")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jakarta.servlet..")
        .check(CORE);
  }

  @Test
  void onlyTheSpringSideImportsSpring() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..internal.spring", "..internal.mvc")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.springframework..")
        .check(CORE);
  }

  @Test
  void nothingUsesJavaSerialization() {
    noClasses().should().dependOnClassesThat().belongToAnyOf(ObjectInputStream.class).check(CORE);
    // That class only looks at the fields of a JDK view through it, and writes nothing.
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.CollectionViews(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ObjectOutputStream.class)
        .check(CORE);
  }
}
