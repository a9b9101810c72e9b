package dev.dollhouse.jsp;

import static com.google.common.base.Preconditions.checkArgument;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.block.Durations;
import dev.dollhouse.internal.block.Options;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.purge.Tags;
import dev.dollhouse.internal.web.Views;
import jakarta.servlet.jsp.tagext.TagData;
import jakarta.servlet.jsp.tagext.TagExtraInfo;
import jakarta.servlet.jsp.tagext.ValidationMessage;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a block's fixed attributes when the page is translated. */
public final class BlockTagInfo extends TagExtraInfo {
  @Override
  public ValidationMessage @Nullable [] validate(TagData data) {
    try {
      for (String name : Options.NAMES) {
        if (data.getAttribute(name) instanceof String text && !text.contains("#{")) {
          check(name, text);
        }
      }
      return null;
    } catch (IllegalArgumentException e) {
      return new ValidationMessage[] {new ValidationMessage(data.getId(), e.getMessage())};
    }
  }

  private static void check(String name, String text) {
    checkArgument(
        !TextNormalizer.trim(text).isEmpty(),
        name.equals("ttl") ? Options.MISSING_TTL : "%s is empty. Give it a value, or remove it.",
        name);
    var unused =
        switch (name) {
          case "ttl", "stale" -> Durations.of(name, text);
          case "until" -> Options.until(text);
          case "ignore" -> Options.ignore(text);
          case "name" -> Options.name(text);
          case "if" -> Options.flag(text);
          case "tags" -> TextNormalizer.list(text).stream().map(Tags::normalize).toList();
          case "vary" -> {
            // The application's own vary parts are known only while it runs. A precompiler accepts
            // any name.
            FragmentCache cache = Views.cache(null);
            yield Options.vary(
                text,
                cache != null
                    ? cache.engine().settings().parts().keySet()
                    : Set.copyOf(
                        Arrays.asList(text.toLowerCase(Locale.ROOT).split("[\\s,]+", -1))));
          }
          default -> null;
        };
  }
}
