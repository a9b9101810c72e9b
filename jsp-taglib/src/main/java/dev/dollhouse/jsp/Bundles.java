package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Source;
import jakarta.servlet.jsp.jstl.fmt.LocalizationContext;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** Keys JSTL's localization context, which frameworks leave in the request for {@code fmt} tags. */
final class Bundles {
  static final boolean HAS_JSTL =
      Frameworks.has("jakarta.servlet.jsp.jstl.fmt.LocalizationContext");

  /**
   * The last key that was made. All the blocks of a page ask for the same key, and their entries
   * then share one string.
   */
  private static volatile Map.@Nullable Entry<Parts, String> lastKey;

  private Bundles() {}

  static boolean isContext(@Nullable Object value) {
    return HAS_JSTL && value instanceof LocalizationContext;
  }

  /** Returns a context's key as a string, which is keyed several times faster than a list. */
  static String key(Object value) {
    var context = (LocalizationContext) value;
    ResourceBundle bundle = context.getResourceBundle();
    if (bundle == null) {
      return String.valueOf(context.getLocale());
    }
    var parts =
        new Parts(
            context.getLocale(),
            bundle.getLocale(),
            bundle.getClass().getName(),
            bundle.getBaseBundleName());
    Map.Entry<Parts, String> last = lastKey;
    if (last == null || !last.getKey().equals(parts)) {
      last = Map.entry(parts, parts.text());
      lastKey = last;
    }
    return last.getValue();
  }

  /** What tells one context from another. */
  private record Parts(
      @Nullable Locale locale, @Nullable Locale ofBundle, String type, @Nullable String baseName) {
    String text() {
      return locale + " " + ofBundle + ' ' + type + ' ' + baseName;
    }
  }

  /**
   * Wraps a localization context so that each message is a read, and editing the bundle changes the
   * key. Returns any other value unchanged.
   */
  static @Nullable Object watch(BodyRecorder body, Result result) {
    return isContext(result.value()) ? WatchedBundle.contextFor(body, result) : result.value();
  }

  /** Looks a message up in a context. */
  private record Message(String key) implements Operation {
    @Override
    public Kind kind() {
      return Kind.STATE;
    }

    @Override
    public @Nullable Object apply(Source source, @Nullable Object[] arguments) {
      ResourceBundle bundle =
          ((LocalizationContext) requireNonNull(arguments[0])).getResourceBundle();
      try {
        return bundle == null ? null : bundle.getObject(key);
      } catch (MissingResourceException e) {
        return null;
      }
    }

    @Override
    public String describe(List<String> arguments) {
      return "message " + key;
    }
  }

  private static final class WatchedBundle extends ResourceBundle {
    private final BodyRecorder body;
    private final Result context;
    private final ResourceBundle bundle;

    private WatchedBundle(BodyRecorder body, Result context, ResourceBundle bundle) {
      this.body = body;
      this.context = context;
      this.bundle = bundle;
    }

    static Object contextFor(BodyRecorder body, Result result) {
      var context = (LocalizationContext) requireNonNull(result.value());
      return body.state.unwatched(
          () -> {
            ResourceBundle bundle = context.getResourceBundle();
            return bundle == null
                ? context
                : new LocalizationContext(
                    new WatchedBundle(body, result, bundle), context.getLocale());
          });
    }

    @Override
    protected @Nullable Object handleGetObject(String key) {
      var message = new Message(key);
      if (BodyRecorder.current() != body) {
        return message.apply(body.reads.source(), new Object[] {context.value()});
      }
      Result text = body.state.unwatched(() -> body.reads.callUnchecked(message, context));
      body.reads.show(text);
      return text.value();
    }

    @Override
    public Enumeration<String> getKeys() {
      return bundle.getKeys();
    }

    @Override
    public Locale getLocale() {
      return bundle.getLocale();
    }
  }
}
