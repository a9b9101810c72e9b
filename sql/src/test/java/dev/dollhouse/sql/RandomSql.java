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

/** Makes up queries and writes on a {@link Blog}. Each query orders its rows in full. */
final class RandomSql {
  private static final Map<String, List<String>> COLUMNS =
      Map.of(
          "author", List.of("id", "name"),
          "post", List.of("id", "slug", "title", "views", "author_id"),
          "remark", List.of("id", "post_id", "body", "stars"),
          "`Odd Tag`", List.of("id", "post_id", "`Label`"),
          "byline", List.of("id", "title", "name"));
  private static final Set<String> TEXT = Set.of("name", "slug", "title", "body", "`Label`");
  private static final List<String> TABLES =
      List.of("author", "post", "post", "remark", "remark", "`Odd Tag`");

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
          List.of("post", "views", "post", "id"),
          List.of("remark", "post_id", "byline", "id"),
          List.of("byline", "id", "remark", "post_id"));

  static final String MORE_SCHEMA =
      "CREATE TABLE `Odd Tag` (id INT PRIMARY KEY, post_id INT, `Label` VARCHAR(20), UNIQUE (post_id, `Label`))";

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

  /** Values are marked in the text, since its parts are not made in their order. */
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

  private String value(String column) {
    Object value =
        TEXT.contains(column)
            ? oneOf(List.of("a", "b", "c", "A", "d", "é", "e"))
            : (Object) (1 + random.nextInt(5));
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
    return switch (random.nextInt(depth > 1 ? 10 : 16)) {
      case 0, 1, 2, 3 -> column + " = " + value(name);
      case 4 -> value(name) + " = " + column;
      case 5 -> column + " IN (" + value(name) + ", " + value(name) + ")";
      case 6 -> column + oneOf(List.of(" <> ", " > ", " <= ")) + value(name);
      case 7 -> column + oneOf(List.of(" IS NULL", " IS NOT NULL"));
      case 8 -> column + " NOT IN (" + value(name) + ")";
      case 9 -> column + " BETWEEN " + value(name) + " AND " + value(name);
      case 10, 11 -> test(uses, depth + 1) + " AND " + test(uses, depth + 1);
      case 12 -> test(uses, depth + 1) + " OR " + test(uses, depth + 1);
      case 13 -> oneOf(List.of("(", "NOT (")) + test(uses, depth + 1) + ")";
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

  Sql query() {
    List<Use> uses = new ArrayList<>(List.of(use(oneIn(8) ? "byline" : oneOf(TABLES))));
    var from = new StringBuilder(from(uses.get(0)));
    if (oneIn(10)) {
      from.replace(
          0,
          from.length(),
          "(SELECT * FROM " + from + " WHERE " + test(uses, 1) + ") " + uses.get(0).alias);
    }
    while (uses.size() < 3 && oneIn(2)) {
      Use left = oneOf(uses);
      List<String> link = linkFrom(left);
      Use right = use(link.get(2));
      uses.add(right);
      from.append(
              oneOf(
                  List.of(
                      " JOIN ",
                      " JOIN ",
                      " LEFT JOIN ",
                      " LEFT JOIN ",
                      " LEFT JOIN ",
                      " RIGHT JOIN ")))
          .append(from(right))
          .append(" ON ")
          .append(joining(left, right, link))
          .append(oneIn(4) ? " AND " + test(uses, 2) : "");
    }
    String rest =
        " FROM "
            + from
            + (oneIn(5) ? "" : " WHERE " + test(oneIn(2) ? uses.subList(0, 1) : uses, 0));
    String ids = uses.stream().map(use -> of(use, "id")).collect(Collectors.joining(", "));
    String firstId = of(uses.get(0), "id");
    Use some = oneOf(uses);
    String limit = oneIn(3) ? " LIMIT 2" + (oneIn(2) ? " OFFSET 1" : "") : "";
    return finish(
        switch (random.nextInt(12)) {
          case 0 -> "SELECT COUNT(*), COUNT(" + of(some, column(some)) + ")" + rest;
          case 1 ->
              "SELECT "
                  + firstId
                  + ", COUNT("
                  + of(some, column(some))
                  + ")"
                  + rest
                  + " GROUP BY "
                  + firstId
                  + " ORDER BY 2, 1"
                  + limit;
          case 2 ->
              "SELECT DISTINCT "
                  + firstId
                  + ", "
                  + of(some, "id")
                  + " AS other"
                  + rest
                  + " ORDER BY "
                  + firstId
                  + ", other"
                  + limit;
          case 3 ->
              "WITH found AS (SELECT "
                  + firstId
                  + rest
                  + ") SELECT id FROM found UNION SELECT id FROM author WHERE name = "
                  + value("name")
                  + " ORDER BY 1";
          case 4 ->
              "SELECT "
                  + items(uses)
                  + ", "
                  + of(some, column(some))
                  + " AS sort"
                  + rest
                  + " ORDER BY sort, "
                  + ids
                  + limit;
          default ->
              "SELECT "
                  + items(uses)
                  + rest
                  + " ORDER BY "
                  + (oneIn(3) ? of(some, column(some)) + ", " : "")
                  + ids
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
        switch (random.nextInt(12)) {
          case 0 -> "DELETE FROM " + table + where;
          case 1, 2, 3, 4 -> "INSERT INTO " + table + rows(use, oneIn(4) ? 2 : 1);
          case 5 -> upsert(use, table);
          case 6 -> joinedUpdate();
          default -> "UPDATE " + table + " SET " + assignment(use) + where;
        });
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
      case H2 -> "MERGE INTO " + table + rows;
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
