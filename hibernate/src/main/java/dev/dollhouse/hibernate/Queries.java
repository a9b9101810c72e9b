package dev.dollhouse.hibernate;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.dollhouse.key.ModelTags;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.hibernate.resource.jdbc.spi.StatementInspector;
import org.jspecify.annotations.Nullable;

/**
 * Tags what is being made with the type of each table that it queries, since any write may change
 * the result.
 */
final class Queries implements StatementInspector {
  private static final CharMatcher QUOTES = CharMatcher.anyOf("\"`[]");
  private static final Splitter WORDS = Splitter.onPattern("[^\\p{L}\\p{N}_$.]+");

  /** A column after one of Hibernate's aliases, which may have the name of a table. */
  private static final Pattern COLUMN = Pattern.compile("\\w+\\d_\\d+\\..*");

  /** What loads one entity or one owner's collection. Those are tagged one by one. */
  private static final Pattern BY_ID =
      Pattern.compile(
          "org\\.hibernate\\.loader\\.ast\\.internal\\.(SingleId|\\w*BatchLoader|Collection|DatabaseSnapshot|EntityConcreteType).*");

  private static final int MAX_FRAMES = 40;

  private final Link link;
  private final @Nullable StatementInspector next;

  Queries(Link link, @Nullable StatementInspector next) {
    this.link = link;
    this.next = next;
  }

  @Override
  public @Nullable String inspect(String sql) {
    Loads.tag(
        shapes ->
            isById()
                ? List.of()
                : typesIn(sql).map(type -> ModelTags.typeTagOf(shapes, type)).toList());
    return next == null ? sql : next.inspect(sql);
  }

  private Stream<Class<?>> typesIn(String sql) {
    return WORDS
        .splitToStream(QUOTES.removeFrom(sql).toLowerCase(Locale.ROOT))
        .filter(word -> !COLUMN.matcher(word).matches())
        .flatMap(
            word ->
                link.mapping().tables().get(word.substring(word.lastIndexOf('.') + 1)).stream());
  }

  /**
   * Only the stack tells, since a query may have the very same SQL. When in doubt, it is a query.
   */
  private static boolean isById() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .limit(MAX_FRAMES)
                    .map(StackWalker.StackFrame::getClassName)
                    .filter(
                        name ->
                            name.startsWith("org.hibernate.loader.")
                                || name.startsWith("org.hibernate.query."))
                    .filter(name -> !name.contains("LoaderHelper") && !name.contains("LoadChunker"))
                    .findFirst())
        .filter(name -> BY_ID.matcher(name).matches())
        .isPresent();
  }
}
