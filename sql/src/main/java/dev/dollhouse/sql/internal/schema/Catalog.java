package dev.dollhouse.sql.internal.schema;

import com.google.common.base.Strings;
import dev.dollhouse.sql.internal.text.Lexer;
import dev.dollhouse.sql.internal.text.Syntax;
import dev.dollhouse.sql.internal.text.Token;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about a schema while one statement is planned, over that statement's
 * connection.
 */
public final class Catalog {
  private final Schema schema;
  private final Connection connection;
  private final Listing listing;
  private final Set<String> missing = new HashSet<>();
  private boolean leadsElsewhere;

  /** A failure to read the schema. */
  public static final class Unreadable extends RuntimeException {
    Unreadable(SQLException cause) {
      super(cause);
    }
  }

  public Catalog(Schema schema, Connection connection) throws SQLException {
    this.schema = schema;
    this.connection = connection;
    this.listing = schema.listing(connection);
  }

  public Syntax syntax() {
    return schema.dialect().syntax();
  }

  /** Tells whether a table or view has this name. */
  public boolean has(String name) {
    return listing.tables().containsKey(name);
  }

  /**
   * Returns a table or view. If there is none, returns null and adds the name to {@link #missing}.
   */
  public @Nullable Table table(String name) {
    if (!has(name)) {
      missing.add(name);
      return null;
    }
    try {
      Table table = schema.table(connection, name);
      table
          .referrers()
          .forEach(referrer -> noteCatalog(Token.nameOf(Strings.nullToEmpty(referrer.catalog()))));
      return table;
    } catch (SQLException e) {
      throw new Unreadable(e);
    }
  }

  public List<Code> code(Code.Kind kind, String owner) {
    return listing.code().get(owner).stream().filter(code -> code.kind() == kind).toList();
  }

  public boolean isView(String name) {
    return listing.isView(name);
  }

  /**
   * Returns the views that may show a table's rows: those that name it, directly or through other
   * views, and those whose text cannot be read.
   */
  public Set<String> viewsOn(String table) {
    Set<String> views = new HashSet<>();
    addViewsOn(table, views);
    return views;
  }

  private void addViewsOn(String name, Set<String> views) {
    for (Code code : listing.code().values()) {
      if (code.kind() == Code.Kind.VIEW && mayName(code.text(), name) && views.add(code.owner())) {
        addViewsOn(code.owner(), views);
      }
    }
  }

  private boolean mayName(@Nullable String sql, String name) {
    return sql == null
        || (sql.toLowerCase(Locale.ROOT).contains(name)
            && Lexer.tokens(sql, syntax()).stream().anyMatch(token -> token.name().equals(name)));
  }

  /** Returns the tokens of a statement or of a database's code. */
  public List<Token> tokens(String sql) {
    List<Token> tokens = Lexer.tokens(sql, syntax());
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.get(i).is(".")) {
        noteCatalog(tokens.get(i - 1).name());
      }
    }
    return tokens;
  }

  private void noteCatalog(String name) {
    leadsElsewhere |= listing.otherCatalogs().contains(name);
  }

  /**
   * Tells whether the statement has referred to another catalog, so that it must be planned against
   * the schema of all catalogs.
   */
  public boolean leadsElsewhere() {
    return leadsElsewhere;
  }

  /** Returns the names that were asked for and not found. */
  public Set<String> missing() {
    return missing;
  }
}
