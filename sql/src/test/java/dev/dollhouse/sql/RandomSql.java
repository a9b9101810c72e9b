package dev.dollhouse.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Generates random queries and writes for a {@link Blog}. Each query has a total order, so that
 * results can be compared.
 */
final class RandomSql {
  private static final Map<String, List<String>> COLUMNS =
      Map.of(
          "author",
          List.of("id", "name"),
          "post",
          List.of("id", "slug", "title", "views", "author_id"),
          "remark",
          List.of("id", "post_id", "body", "stars"),
          "`Odd Tag`",
          List.of("id", "post_id", "`Label`"),
          "vote",
          List.of("id", "post_id", "stars"),
          "byline",
          List.of("id", "title", "name"));
  private static final Set<String> TEXT = Set.of("name", "slug", "title", "body", "`Label`");
  private static final List<String> TABLES =
      List.of("author", "post", "post", "remark", "remark", "`Odd Tag`", "vote");

  /** Pairs of tables, with the columns that join them. */
  private static final List<List<String>> LINKS =
      List.of(
          List.of("post", "author_id", "author", "id"),
          List.of("author", "id", "post", "author_id"),
          List.of("post", "id", "remark", "post_id"),
          List.of("remark", "post_id", "post", "id"),
          List.of("post", "id", "`Odd Tag`", "post_id"),
          List.of("`Odd Tag`", "post_id", "remark", "post_id"),
          List.of("post", "title", "author", "name"),
          List.of("post", "id", "vote", "post_id"),
          List.of("vote", "post_id", "post", "id"),
          List.of("vote", "stars", "remark", "stars"),
          List.of("remark", "post_id", "vote", "post_id"),
          List.of("author", "id", "remark", "id"),
          List.of("post", "views", "post", "id"),
          List.of("remark", "post_id", "byline", "id"),
          List.of("byline", "id", "remark", "post_id"));

  /** A vote has no key at all. */
  static final List<String> MORE_SCHEMA =
      List.of(
          "CREATE TABLE `Odd Tag` (id INT PRIMARY KEY, post_id INT, `Label` VARCHAR(20), UNIQUE (post_id, `Label`))",
          "CREATE TABLE vote (id INT, post_id INT, stars INT)");

  private final Random random;
  private final Server server;
  private final String schema;
  private final List<Object> parameters = new ArrayList<>();
  private int aliases;

  /** A statement with its parameters. */
  record Sql(String text, List<Object> parameters) {}

  private record Use(String table, String alias) {}

  RandomSql(long seed, Server server, String schema) {
    this.random = new Random(seed);
    this.server = server;
    this.schema = schema;
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  /**
   * Turns the marked values into parameters. They are marked in the text because its parts are not
   * generated in order.
   */
  private Sql finish(String text) {
    List<Object> ordered = new ArrayList<>();
    String sql =
        Pattern.compile("#(\\d+)")
            .matcher(text)
            .replaceAll(
                mark -> {
                  ordered.add(parameters.get(Integer.parseInt(mark.group(1))));
                  return "?";
                });
    parameters.clear();
    aliases = 0;
    return new Sql(sql, ordered);
  }

  private String name(String table) {
    String name = table;
    if (!table.startsWith("`")) {
      String stored = server == Server.H2 ? table.toUpperCase(Locale.ROOT) : table;
      name =
          oneIn(4)
              ? '`' + stored + '`'
              : oneIn(4) && server != Server.MARIADB ? table.toUpperCase(Locale.ROOT) : table;
    }
    return oneIn(4) ? schema + '.' + name : name;
  }

  private Object anyValue(boolean text) {
    return text
        ? oneOf(List.of("a", "b", "c", "A", "d", "é", "e"))
        : (Object) (1 + random.nextInt(5));
  }

  /** Returns other parameters for a statement. */
  Object[] otherParameters(Sql sql) {
    return sql.parameters.stream().map(value -> anyValue(value instanceof String)).toArray();
  }

  private String value(String column) {
    Object value = anyValue(TEXT.contains(column));
    if (oneIn(3)) {
      return value instanceof String ? "'" + value + "'" : value.toString();
    }
    parameters.add(value);
    return "#" + (parameters.size() - 1);
  }

  private String column(Use use) {
    return oneOf(COLUMNS.get(use.table));
  }

  private static String of(Use use, String column) {
    return use.alias.isEmpty() ? column : use.alias + '.' + column;
  }

  private String test(List<Use> uses, int depth) {
    Use use = oneOf(uses);
    String name = column(use);
    String column = of(use, name);
    return switch (random.nextInt(depth > 1 ? 12 : 18)) {
      case 0, 1, 2, 3 -> column + " = " + value(name);
      case 4 -> value(name) + " = " + column;
      case 5 -> column + " IN (" + value(name) + ", " + value(name) + ")";
      case 6 -> column + oneOf(List.of(" <> ", " > ", " <= ")) + value(name);
      case 7 -> column + oneOf(List.of(" IS NULL", " IS NOT NULL"));
      case 8 -> column + " NOT IN (" + value(name) + ")";
      case 9 -> column + " BETWEEN " + value(name) + " AND " + value(name);
      case 10 -> {
        String other = column(use);
        String row = "(" + value(name) + ", " + value(other) + ")";
        yield "("
            + column
            + ", "
            + of(use, other)
            + ")"
            + (oneIn(2) ? " = " + row : " IN (" + row + ")");
      }
      case 11 ->
          "CASE WHEN " + column + " = " + value(name) + " THEN 1 ELSE 0 END = " + random.nextInt(2);
      case 12, 13 -> test(uses, depth + 1) + " AND " + test(uses, depth + 1);
      case 14 -> test(uses, depth + 1) + " OR " + test(uses, depth + 1);
      case 15 -> oneOf(List.of("(", "NOT (")) + test(uses, depth + 1) + ")";
      default -> use.alias.isEmpty() ? column + " = " + value(name) : subqueryTest(use, depth);
    };
  }

  private List<String> linkFrom(Use use) {
    return oneOf(LINKS.stream().filter(link -> link.get(0).equals(use.table)).toList());
  }

  private Use use(String table) {
    return new Use(table, "t" + ++aliases);
  }

  private String from(Use use) {
    return name(use.table) + ' ' + use.alias;
  }

  private String subqueryTest(Use outer, int depth) {
    List<String> link = linkFrom(outer);
    Use inner = use(link.get(2));
    String not = oneIn(3) ? "NOT " : "";
    return oneIn(2)
        ? not
            + "EXISTS (SELECT 1 FROM "
            + from(inner)
            + " WHERE "
            + joining(outer, inner, link)
            + " AND "
            + test(List.of(inner, outer), depth + 1)
            + ")"
        : of(outer, link.get(1))
            + ' '
            + not
            + "IN (SELECT "
            + of(inner, link.get(3))
            + " FROM "
            + from(inner)
            + " WHERE "
            + test(List.of(inner), depth + 1)
            + ")";
  }

  private static String joining(Use left, Use right, List<String> link) {
    return of(left, link.get(1)) + " = " + of(right, link.get(3));
  }

  /** Returns the columns that give a table's rows a total order. */
  private static String orderOf(Use use) {
    return (use.table.equals("vote") ? COLUMNS.get("vote") : List.of("id"))
        .stream().map(column -> of(use, column)).collect(Collectors.joining(", "));
  }

  /**
   * Returns a FROM clause with its WHERE clause, and adds the tables that it joins to the first.
   */
  private String source(List<Use> uses) {
    Use first = uses.get(0);
    boolean aliased = !first.alias.isEmpty();
    String from =
        aliased && oneIn(10)
            ? "(SELECT * FROM " + from(first) + " WHERE " + test(uses, 1) + ") " + first.alias
            : from(first);
    var source = new StringBuilder(" FROM " + from);
    List<String> tests = new ArrayList<>();
    // A join after a comma could not see the tables before it.
    while (aliased && tests.isEmpty() && uses.size() < 3 && oneIn(2)) {
      Use left = oneOf(uses);
      List<String> link = linkFrom(left);
      Use right = use(link.get(2));
      uses.add(right);
      String on = joining(left, right, link) + (oneIn(4) ? " AND " + test(uses, 2) : "");
      String join = oneOf(List.of(" JOIN ", " LEFT JOIN ", " LEFT JOIN "));
      if (oneIn(8)) {
        source.append(", ").append(from(right));
        tests.add(on);
      } else if (uses.size() == 2 && link.get(1).equals(link.get(3)) && oneIn(2)) {
        source.append(join).append(from(right)).append(" USING (").append(link.get(1)).append(')');
      } else if (server == Server.POSTGRESQL && oneIn(8)) {
        source.append(
            "%sLATERAL (SELECT * FROM %s WHERE %s ORDER BY %s LIMIT 1) %s ON true"
                .formatted(join, from(right), on, orderOf(right), right.alias));
      } else {
        source
            .append(oneIn(8) ? " RIGHT JOIN " : join)
            .append(from(right))
            .append(" ON ")
            .append(on);
      }
    }
    if (oneIn(3)) {
      tests.add(pick(uses));
    }
    if (oneIn(2)) {
      tests.add(test(oneIn(2) ? List.of(first) : uses, 0));
    }
    return source + (tests.isEmpty() ? "" : " WHERE " + String.join(" AND ", tests));
  }

  /**
   * Returns the usual test for a few rows. It names its column alone if no other table has one of
   * that name.
   */
  private String pick(List<Use> uses) {
    Use use = oneIn(3) ? oneOf(uses) : uses.get(0);
    String name = oneIn(2) ? "id" : column(use);
    boolean alone =
        uses.stream().filter(each -> COLUMNS.get(each.table).contains(name)).count() == 1;
    return (alone ? name : of(use, name))
        + (oneIn(4) ? " IN (" + value(name) + ", " + value(name) + ")" : " = " + value(name));
  }

  /**
   * Returns a short query: either one whose rows the watch tracks most exactly, or a similar one
   * whose rows it must not track.
   */
  private String shortQuery() {
    Use left = use(oneOf(TABLES));
    List<String> link = linkFrom(left);
    Use right = use(link.get(2));
    String id = of(left, "id");
    String joined =
        "SELECT %s, %s FROM %s LEFT JOIN %s ON %s"
            .formatted(
                id, of(right, link.get(3)), from(left), from(right), joining(left, right, link));
    String order = " ORDER BY " + orderOf(left);
    return switch (random.nextInt(7)) {
      case 0 -> "SELECT " + id + " FROM " + from(left) + order + " LIMIT 1 OFFSET 2";
      case 1 ->
          "SELECT %s, LEAD(%s) OVER (%s) FROM %s%s LIMIT 1"
              .formatted(id, id, order, from(left), order);
      case 2, 4 -> joined + order + ", " + orderOf(right);
      case 3 -> joined + " WHERE " + of(right, "id") + " IS NULL" + order;
      case 5 ->
          "SELECT %s FROM %s ORDER BY %s, %s LIMIT 1"
              .formatted(id, from(left), of(left, column(left)), orderOf(left));
      default -> "SELECT " + id + " FROM " + from(left) + " WHERE " + pick(List.of(left)) + order;
    };
  }

  Sql query() {
    if (oneIn(3)) {
      return finish(shortQuery());
    }
    String table = oneIn(8) ? "byline" : oneOf(TABLES);
    List<Use> uses = new ArrayList<>(List.of(oneIn(8) ? new Use(table, "") : use(table)));
    String source = source(uses);
    String id = of(uses.get(0), "id");
    Use some = oneOf(uses);
    String column = of(some, column(some));
    String order = uses.stream().map(RandomSql::orderOf).collect(Collectors.joining(", "));
    String limit = oneIn(3) ? " LIMIT 2" + (oneIn(2) ? " OFFSET 1" : "") : "";
    return finish(
        switch (random.nextInt(14)) {
          case 0 -> "SELECT COUNT(*), COUNT(" + column + ")" + source;
          case 1 ->
              "SELECT %s, COUNT(%s)%s GROUP BY %s%s ORDER BY 2, 1%s"
                  .formatted(id, column, source, id, oneIn(2) ? " HAVING COUNT(*) > 1" : "", limit);
          case 2 ->
              "SELECT DISTINCT %s, %s AS other%s ORDER BY %s, other%s"
                  .formatted(id, of(some, "id"), source, id, limit);
          case 3 ->
              "WITH found AS (SELECT %s%s) SELECT id FROM found UNION SELECT id FROM author WHERE name = %s ORDER BY 1"
                  .formatted(id, source, value("name"));
          case 4 ->
              "SELECT %s, %s AS sort%s ORDER BY sort, %s%s"
                  .formatted(
                      items(uses),
                      oneIn(2) ? column : "CASE WHEN " + test(uses, 2) + " THEN 1 ELSE 0 END",
                      source,
                      order,
                      limit);
          case 5 ->
              "SELECT %s, COUNT(%s) OVER ()%s ORDER BY %s LIMIT 1"
                  .formatted(items(uses), column, source, order);
          default ->
              "SELECT "
                  + items(uses)
                  + source
                  + " ORDER BY "
                  + (oneIn(3) ? column + ", " : "")
                  + order
                  + limit;
        });
  }

  private String items(List<Use> uses) {
    if (oneIn(8)) {
      return of(oneOf(uses), "*");
    }
    List<String> items = new ArrayList<>();
    for (Use use : uses) {
      COLUMNS.get(use.table).stream()
          .filter(column -> !oneIn(3))
          .forEach(column -> items.add(of(use, column)));
    }
    if (items.isEmpty() || oneIn(4)) {
      Use outer = oneOf(uses);
      List<String> link = linkFrom(outer);
      Use inner = use(link.get(2));
      items.add(
          "(SELECT COUNT("
              + of(inner, column(inner))
              + ") FROM "
              + from(inner)
              + " WHERE "
              + joining(outer, inner, link)
              + ")");
    }
    return String.join(", ", items);
  }

  Sql write() {
    var use = new Use(oneOf(TABLES), "");
    String table = name(use.table);
    String where =
        oneIn(20) ? "" : " WHERE " + (oneIn(2) ? "id = " + value("id") : test(List.of(use), 1));
    return finish(
        switch (random.nextInt(14)) {
          case 0 -> "DELETE FROM " + table + where;
          case 8 -> "DELETE FROM " + table + " WHERE id = " + value("id");
          case 9, 10 -> move(use, table);
          case 1, 2, 3, 4 -> "INSERT INTO " + table + rows(use, oneIn(4) ? 2 : 1);
          case 5 -> use.table.equals("vote") ? "DELETE FROM vote" + where : upsert(use, table);
          case 6 -> joinedUpdate();
          case 7 ->
              oneIn(2)
                  ? "DELETE FROM vote WHERE post_id = " + value("id")
                  : "INSERT INTO vote (id, post_id, stars) SELECT id, id, author_id FROM post WHERE id = "
                      + value("id");
          default -> "UPDATE " + table + " SET " + assignment(use) + where;
        });
  }

  /** Returns an update of the column by which it picks its rows. */
  private String move(Use use, String table) {
    String column = column(use);
    return "UPDATE %s SET %s = %s WHERE %s = %s"
        .formatted(table, column, value(column), column, value(column));
  }

  Sql insert() {
    var use = new Use(oneOf(TABLES), "");
    return finish("INSERT INTO " + name(use.table) + rows(use, 1));
  }

  private String assignment(Use use) {
    return Stream.generate(() -> column(use))
        .limit(1 + random.nextInt(2))
        .distinct()
        .map(
            name ->
                name
                    + " = "
                    + (oneIn(8)
                        ? "NULL"
                        : oneIn(5) && !TEXT.contains(name) ? "6 - " + name : value(name)))
        .collect(Collectors.joining(", "));
  }

  private String rows(Use use, int count) {
    List<String> columns =
        COLUMNS.get(use.table).stream().filter(name -> name.equals("id") || !oneIn(6)).toList();
    return " ("
        + String.join(", ", columns)
        + ") VALUES "
        + Stream.generate(
                () -> columns.stream().map(this::value).collect(Collectors.joining(", ", "(", ")")))
            .limit(count)
            .collect(Collectors.joining(", "));
  }

  private String upsert(Use use, String table) {
    String column = COLUMNS.get(use.table).get(1);
    String rows = rows(use, 1);
    return switch (server) {
      case H2 ->
          "MERGE INTO " + table + (oneIn(4) ? rows : rows.replace(" VALUES", " KEY (id) VALUES"));
      case POSTGRESQL ->
          "INSERT INTO "
              + table
              + rows
              + " ON CONFLICT (id) DO UPDATE SET "
              + column
              + " = "
              + (oneIn(2) ? "excluded." + column : value(column));
      case MARIADB ->
          oneIn(3)
              ? "REPLACE INTO " + table + rows
              : "INSERT INTO "
                  + table
                  + rows
                  + " ON DUPLICATE KEY UPDATE "
                  + column
                  + " = "
                  + (oneIn(2) ? "VALUES(" + column + ")" : value(column));
    };
  }

  private String joinedUpdate() {
    String which = test(List.of(new Use("post", "p"), new Use("remark", "r")), 2);
    return switch (server) {
      case H2 ->
          "UPDATE remark r SET stars = "
              + value("stars")
              + " WHERE EXISTS (SELECT 1 FROM post p WHERE p.id = r.post_id AND "
              + which
              + ")";
      case POSTGRESQL ->
          oneIn(2)
              ? "UPDATE remark r SET stars = p.views FROM post p WHERE p.id = r.post_id AND "
                  + which
              : "DELETE FROM remark r USING post p WHERE p.id = r.post_id AND " + which;
      case MARIADB ->
          oneIn(2)
              ? "UPDATE remark r JOIN post p ON p.id = r.post_id SET stars = 2, p.title = "
                  + value("title")
                  + " WHERE "
                  + which
              : "DELETE r FROM post p JOIN remark r ON p.id = r.post_id WHERE " + which;
    };
  }
}
