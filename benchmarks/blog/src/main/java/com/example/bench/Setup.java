package com.example.bench;

import com.example.blog.BlogApplication;
import dev.dollhouse.spring.DollhouseAutoConfiguration;
import java.util.Arrays;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** The ways to run the blog. All use its mappers, services, forms and security. */
enum Setup {
  NOT_CACHED("Not cached, with no Dollhouse", false, EagerPages.class),
  DOLLHOUSE("Blocks and cache.lazy", true),
  CACHEABLE("@Cacheable on its services", false, EagerPages.class, CachedServices.class),
  JTE(
      "JTE templates and @Cacheable",
      false,
      EagerPages.class,
      CachedServices.class,
      JteViews.class),
  WATCHED("Not cached, with its SQL watched", true, EagerPages.class);

  final String label;
  private final boolean hasDollhouse;

  @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to it.
  private final Class<?>[] changes;

  Setup(String label, boolean hasDollhouse, Class<?>... changes) {
    this.label = label;
    this.hasDollhouse = hasDollhouse;
    this.changes = changes;
  }

  /** Runs the blog in this process. Takes a setup's name, and then Spring Boot's arguments. */
  public static void main(String[] args) {
    Setup setup = valueOf(args[0]);
    var application = new SpringApplicationBuilder(BlogApplication.class).sources(setup.changes);
    if (!setup.hasDollhouse) {
      application.properties(
          "spring.autoconfigure.exclude=" + DollhouseAutoConfiguration.class.getName());
    }
    application.run(Arrays.copyOfRange(args, 1, args.length));
  }
}
