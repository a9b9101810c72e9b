package dev.dollhouse.internal.store;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Describes a failure without the passwords that client libraries put in their messages. */
public final class Secrets {
  private static final Pattern PASSWORD =
      Pattern.compile("(?i)(?<=://)[^\\s/]+(?=@)|(?<=password=|pwd=)[^\\s&;,]+");

  private final List<String> hidden;

  public Secrets(Collection<String> hidden) {
    this.hidden =
        hidden.stream()
            .filter(secret -> !secret.isEmpty())
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
  }

  /** Hides anything that looks like a password in a URL, for a store that did not hide it. */
  static String withoutPasswords(String text) {
    return PASSWORD.matcher(text).replaceAll("***");
  }

  /** Returns the messages of a failure and its causes, as one sentence. */
  public String describe(Throwable failure) {
    Set<String> messages = new LinkedHashSet<>();
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (!(cause instanceof BackendException)) {
        messages.add(requireNonNullElse(cause.getMessage(), cause.getClass().getName()));
        Arrays.stream(cause.getSuppressed())
            .limit(1)
            .forEach(other -> messages.add(other.toString()));
      }
    }
    String text = String.join("; ", messages);
    for (String secret : hidden) {
      text = text.replace(secret, "***");
    }
    return CharMatcher.is('.').trimTrailingFrom(Ascii.truncate(text, 500, "…")) + '.';
  }
}
