package dev.dollhouse.hibernate;

import java.util.regex.Pattern;

/** Says what a statement is for. Only the stack tells, since the SQL may be the very same. */
final class Caller {
  private static final int MAX_FRAMES = 60;

  private static final Pattern DECIDING =
      Pattern.compile(
          "org\\.hibernate\\.(query|action|persister|id|loader(?!.*(LoaderHelper|LoadChunker)))\\..*");

  private static final Pattern BY_ID =
      Pattern.compile(
          "org\\.hibernate\\.loader\\.ast\\.internal\\.(SingleId|SingleUniqueKey|\\w*BatchLoader"
              + "|CollectionLoader|DatabaseSnapshot|EntityConcreteType).*");

  /** A stateless session has no load events. */
  private static final Pattern STATELESS =
      Pattern.compile("org\\.hibernate\\.internal\\.StatelessSession.*");

  private Caller() {}

  /** Tells whether it loads entities that events will name one by one. When in doubt, no. */
  static boolean loadsById() {
    return BY_ID.matcher(nearest(DECIDING)).matches() && nearest(STATELESS).isEmpty();
  }

  /** Tells whether the application wrote the statement, as HQL, criteria or SQL. */
  static boolean isQuery() {
    return nearest(DECIDING).startsWith("org.hibernate.query.");
  }

  private static String nearest(Pattern className) {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .limit(MAX_FRAMES)
                    .map(StackWalker.StackFrame::getClassName)
                    .filter(className.asMatchPredicate())
                    .findFirst())
        .orElse("");
  }
}
