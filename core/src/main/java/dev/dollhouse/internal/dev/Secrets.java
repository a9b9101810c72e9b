package dev.dollhouse.internal.dev;

import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.store.Input;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The texts that tell who made a request, which an application may have copied into any value. */
final class Secrets {
  private static final Input COOKIES = new Input(Input.Kind.REQUEST, "COOKIES");

  /** A shorter secret turns up inside other texts by chance. */
  private static final int MIN_LENGTH = 3;

  /** The longest first, since one may hold another. */
  private final Set<String> texts =
      new TreeSet<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  private final Set<String> ofUser;

  /** The request state must be muted. */
  Secrets(RequestState state, @Nullable Object user) {
    add(user);
    this.ofUser = Set.copyOf(texts);
    add(state.value(Input.SESSION));
    if (state.value(COOKIES) instanceof List<?> cookies) {
      cookies.forEach(cookie -> add(((List<?>) cookie).get(1)));
    }
  }

  /** A user is lists of lists, each of which may start with the source of its values. */
  private void add(@Nullable Object value) {
    if (value instanceof List<?> items && !items.isEmpty()) {
      List<?> values =
          switch (items.get(0) instanceof String source ? source : "") {
            case "principal" -> items.stream().skip(1).limit(2).toList();
            case "resolved" -> items.stream().skip(1).toList();
            case "cookie", "header" -> items.stream().skip(2).toList();
            default -> items;
          };
      values.forEach(this::add);
    } else if (value instanceof String text && !text.isEmpty()) {
      texts.add(text);
    }
  }

  /** Tells whether a value is the name or the id of the user. */
  boolean isUser(@Nullable Object value) {
    return value instanceof String text && ofUser.contains(text);
  }

  /** Returns the text with an ellipsis in place of each secret. */
  String mask(String text) {
    String masked = text.replaceAll("(?i)(;jsessionid=)[^/?;]*", "$1…");
    for (String secret : texts) {
      masked =
          secret.length() >= MIN_LENGTH || masked.equals(secret)
              ? masked.replace(secret, "…")
              : masked;
    }
    return masked;
  }
}
