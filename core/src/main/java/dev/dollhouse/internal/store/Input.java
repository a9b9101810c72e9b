package dev.dollhouse.internal.store;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A named thing that a render can read, and that the next request can read again: a variable, a
 * header, the user, and so on.
 */
public record Input(Kind kind, String name) implements Comparable<Input> {
  public static final Input USER = new Input(Kind.USER, "");
  public static final Input PRINCIPAL = new Input(Kind.PRINCIPAL, "");
  public static final Input ROLES = new Input(Kind.ROLES, "");

  public static final Input SELECTION = new Input(Kind.SELECTION, "");

  /** The address that the visitor asked for, with its query, before any forward. */
  public static final Input URL = new Input(Kind.REQUEST, "URL");

  public static final Input PATH = new Input(Kind.REQUEST, "PATH");
  public static final Input HOST = new Input(Kind.REQUEST, "HOST");
  public static final Input CLIENT_ADDRESS = new Input(Kind.REQUEST, "CLIENT_ADDRESS");
  public static final Input SESSION = new Input(Kind.REQUEST, "SESSION");

  /** The locale of the response, which formatting tags set. */
  public static final Input RESPONSE_LOCALE = new Input(Kind.REQUEST, "RESPONSE_LOCALE");

  /** Hibernate's tenant and enabled filters, and a routing data source's target; null for none. */
  public static final Input TENANCY = new Input(Kind.CONTEXT, "tenant");

  /** The application's own thread-locals that are set, as a sorted map by name. */
  public static final Input THREAD_LOCALS = new Input(Kind.CONTEXT, "thread-locals");

  /** The locale and time zone that Spring's formatters use at this moment. */
  public static final Input LOCALE = new Input(Kind.CONTEXT, "locale and time zone");

  /**
   * Separates a variable's name from a suffix that names its scope, when that is not the block's
   * own scope.
   */
  public static final char OF_CALLER = '@';

  /**
   * Where an input comes from. The methods below rely on the order: the view's kinds, then the
   * attributes, then the rest.
   */
  public enum Kind {
    VARIABLE,
    /** The object that {@code th:object} selected. */
    SELECTION,

    /** A model attribute as a form binding sees it, with its errors. */
    BINDING,
    /** A fact about the template engine's state, known to one adapter. */
    VIEW,
    ATTRIBUTE,
    SESSION_ATTRIBUTE,
    APPLICATION_ATTRIBUTE,
    HEADER,
    PARAMETER,
    COOKIE,
    /** A getter of the request or session. */
    REQUEST,
    /** The visitor's identity, as far as it can be told. */
    USER,
    PRINCIPAL,
    ROLES,
    /** Whether a CSRF token or nonce is present. Its value goes in a slot, not in the key. */
    TOKEN,
    /** One role check. */
    ROLE,
    /** A key part that the application has registered. */
    PART,
    /** Something that code can read without being passed it, such as the tenant. */
    CONTEXT;

    /** Tells whether the template engine answers this kind, rather than the request. */
    public boolean isOfView() {
      return compareTo(VIEW) <= 0;
    }

    /**
     * Tells whether this kind holds the application's own objects, which {@code ignore} may leave
     * out of the key.
     */
    public boolean isIgnorable() {
      return this != VIEW && compareTo(APPLICATION_ATTRIBUTE) <= 0;
    }
  }

  public static Input variable(String name) {
    return new Input(Kind.VARIABLE, name);
  }

  public static Input header(String name) {
    return new Input(Kind.HEADER, name.toLowerCase(Locale.ROOT));
  }

  // Written by hand for speed: every variable that a miss reads is looked up by its input.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Input input && kind == input.kind && name.equals(input.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /** Returns the name by which a template knows the value. */
  public String variable() {
    String variable = name;
    int caller = kind.isOfView() ? variable.indexOf(OF_CALLER) : -1;
    return caller < 0 ? variable : variable.substring(0, caller);
  }

  /** Returns what an author calls it: a variable's name, or a part of {@code vary}. */
  public String label() {
    return switch (kind) {
      case VARIABLE, VIEW, ATTRIBUTE, APPLICATION_ATTRIBUTE -> variable();
      case BINDING, TOKEN, PART, CONTEXT -> name;
      case SELECTION -> "th:object";
      case USER, PRINCIPAL -> "user";
      case ROLES -> "role";
      case ROLE -> "role " + name;
      case SESSION_ATTRIBUTE -> "session:" + name;
      case HEADER -> "header:" + name;
      case PARAMETER -> "param:" + name;
      case COOKIE -> "cookie:" + name;
      case REQUEST -> name.toLowerCase(Locale.ROOT).replace('_', ' ');
    };
  }

  @Override
  public int compareTo(Input other) {
    return kind != other.kind ? kind.compareTo(other.kind) : name.compareTo(other.name);
  }
}
