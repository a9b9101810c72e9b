package dev.dollhouse.internal.dev;

import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.store.Input;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Masks the texts that tell who made a request: the user's name, the session id and the cookies'
 * values. An application may have copied them into any value.
 *
 * <p>A token or a mail address is masked wherever it stands. A name such as {@code admin} may also
 * be a word of the application, so it is masked only as a whole word, and in a path only where the
 * path is about a person. For that user, {@code /admin/users/admin} becomes {@code /admin/users/…}.
 */
final class Secrets {
  private static final Input COOKIES = new Input(Input.Kind.REQUEST, "COOKIES");

  /** A shorter secret turns up inside other texts by chance. */
  private static final int MIN_LENGTH = 3;

  /** A secret that cannot be a word of the application. */
  private static final Pattern TOKEN = Pattern.compile("[^@]+@[^@]+|(?=.*\\d)[^/]{16,}");

  /** Matches a text that ends inside a path. */
  private static final Pattern IN_PATH = Pattern.compile("(?:^|[\\s“=])(?:https?:)?/[^\\s?]*\\z");

  /** Matches what follows the type in a tag such as {@code product/13}. */
  private static final Pattern TAG_ID = Pattern.compile("/\\d");

  /** Matches a path whose next segment names a person. */
  private static final Pattern BEFORE_NAME =
      Pattern.compile(
          "(?i)/(?:[@~]|(?:u|people|(?:user|member|account|profile|customer|author)s?)/)\\z");

  /** A name that the template gives, such as {@code `admin.title`}, or else the text up to one. */
  private static final Pattern NAME_OR_TEXT = Pattern.compile("(`[^`]*`)|[^`]+");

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

  /**
   * Collects the texts in a value. The engine gives the user as nested lists, such as {@code
   * ["cookie", name, value]}, whose first item may say where the rest comes from.
   */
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

  /** Returns a value or a path with an ellipsis in place of each secret. */
  String mask(String text) {
    String masked = text.replaceAll("(?i)(;jsessionid=)[^/?;]*", "$1…");
    for (String secret : texts) {
      if (TOKEN.matcher(secret).matches()) {
        masked = masked.replace(secret, "…");
      } else if (masked.contains(secret)
          && (secret.length() >= MIN_LENGTH || masked.equals(secret))) {
        masked = maskWord(masked, secret);
      }
    }
    return masked;
  }

  /** Like {@link #mask}, for a sentence. It leaves the names in backticks as they are. */
  String maskSentence(String sentence) {
    return NAME_OR_TEXT
        .matcher(sentence)
        .replaceAll(
            piece ->
                Matcher.quoteReplacement(
                    piece.group(1) != null ? piece.group() : mask(piece.group())));
  }

  private static String maskWord(String text, String word) {
    return Pattern.compile("(?<![\\p{L}\\p{N}])" + Pattern.quote(word) + "(?![\\p{Ll}\\p{N}])")
        .matcher(text)
        .replaceAll(
            match -> {
              String before = text.substring(0, match.start());
              boolean isTypeOfTag = TAG_ID.matcher(text.substring(match.end())).lookingAt();
              boolean isOfApplication =
                  (isTypeOfTag || word.startsWith("/") || IN_PATH.matcher(before).find())
                      && !BEFORE_NAME.matcher(before).find();
              return isOfApplication ? Matcher.quoteReplacement(word) : "…";
            });
  }
}
