package dev.dollhouse.internal.block;

import com.google.common.base.Ascii;
import dev.dollhouse.internal.store.Input;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Something that keeps guest pages from being hits, and what to do about it.
 *
 * @param text names it, as in "the cookie `theme`"
 * @param advice a whole sentence if there is no setting; else the start of one, as in "If it signs
 *     nobody in"
 * @param setting the setting that can fix it, such as {@code guest.cookies}, or empty
 * @param item what to add to that setting
 * @param isExpected whether a well-configured application meets it too, so that it is reported only
 *     if it is frequent
 */
public record Cause(String text, String advice, String setting, String item, boolean isExpected) {
  public static final String REMOVE_RULE = "Remove the rule, and cache the pages' blocks instead.";

  private static final Pattern USER =
      Pattern.compile(
          "(?i)(current|login|logged_?in|session)?_?(user|member|account|admin|principal)(_?(id|name|info))?");
  private static final Pattern TENANT =
      Pattern.compile(
          "(?i).*tenant[^.]*(\\.(current|holder|context|id|value|(thread_?)?local)( of .*)?)?");
  private static final int MAX_NAME_LENGTH = 100;
  static final String SCOPED_BEAN = "scopedTarget.";
  private static final String IGNORE = "guest.ignore";
  private static final String IGNORE_VARIABLE = "ignore";
  private static final String SHARED_THREAD_LOCALS = "shared-thread-locals";
  private static final String STOP_DEPENDING =
      "Stop the page from depending on it, or remove the rule.";
  private static final String UNUSED = "If no guest page depends on it";

  public static Cause of(String text, String fix) {
    return new Cause(text, fix, "", "", false);
  }

  public static Cause expected(String text, String fix) {
    return new Cause(text, fix, "", "", true);
  }

  /** Returns a cookie that keeps a visitor from being a guest. */
  public static Cause cookie(String name) {
    return listed("cookie", name, "If it signs nobody in", "guest.cookies", "");
  }

  /** Returns a session attribute that keeps a visitor from being a guest. */
  public static Cause sessionAttribute(String name) {
    if (isOfBean(name)) {
      return of(
          "the session-scoped bean `"
              + name.substring(name.indexOf(SCOPED_BEAN) + SCOPED_BEAN.length())
              + '`',
          "It gives each guest a session of their own. Stop using it on these pages, or remove the rule.");
    }
    return USER.matcher(name).matches()
        ? expected("the session attribute `" + name + '`', REMOVE_RULE)
        : listed(
            "session attribute", name, "If it signs nobody in", "guest.session-attributes", "");
  }

  /** Tells whether Spring keeps a session-scoped bean in an attribute. */
  public static boolean isOfBean(String attribute) {
    return attribute.contains(SCOPED_BEAN);
  }

  /** Returns a header that keeps a visitor from being a guest. */
  public static Cause credential(String name) {
    return listed("header", name, "If only a proxy uses it", IGNORE, "header:");
  }

  /** Returns a query parameter that a rule does not allow. */
  public static Cause parameter(String name) {
    return listed(
        "parameter",
        name,
        "Allow it in the rule's params or, if no guest page depends on it",
        IGNORE,
        "param:");
  }

  /**
   * Returns a part of a page's key.
   *
   * @param label as {@link Input#label} or the page's {@link Scope#nameOfKey} has it
   */
  public static Cause inKey(String label, @Nullable Input input) {
    String name = label.substring(label.indexOf(':') + 1);
    if (TENANT.matcher(label).matches()) {
      // Leaving that out of the key would show one tenant's page to another.
      return expected(
          "the " + label,
          "Each tenant has its own pages, so give the rule a longer TTL, or remove it.");
    } else if (input != null && input.kind().isIgnorable()) {
      String kind =
          input.kind() == Input.Kind.SESSION_ATTRIBUTE ? "session attribute" : "request attribute";
      return listed(
          kind, input.name(), "If nothing that is cached depends on it", IGNORE_VARIABLE, "");
    } else if (Input.CLIENT_ADDRESS.equals(input)) {
      return new Cause("the client's address", UNUSED, IGNORE, "address", false);
    } else if (label.startsWith(Render.Part.THREAD_LOCAL)) {
      // The setting names the field, without the bean that it is of.
      String field = label.substring(Render.Part.THREAD_LOCAL.length()).replaceFirst(" of .*", "");
      return listed(
          "thread-local",
          field,
          "If nothing that is cached depends on it",
          SHARED_THREAD_LOCALS,
          "");
    } else if (label.startsWith("header:") || label.startsWith("cookie:")) {
      String kind = label.substring(0, label.indexOf(':'));
      return listed(kind, name, UNUSED, IGNORE, kind + ':');
    } else if (label.startsWith("param:")) {
      return listed("parameter", name, UNUSED, IGNORE, "param:");
    }
    return of("the " + label, STOP_DEPENDING);
  }

  /**
   * Tells whether its setting takes it out of the key while the page can still read it. That gives
   * wrong hits if the output depends on it. What {@code guest.ignore} names is hidden from the
   * page.
   */
  public boolean staysReadable() {
    return setting.equals(IGNORE_VARIABLE) || setting.equals(SHARED_THREAD_LOCALS);
  }

  /** Returns this cause with a fix that is safe when the page's output depends on it. */
  public Cause shownByPage() {
    return of(text, "The output changes with it. " + STOP_DEPENDING);
  }

  private static Cause listed(
      String kind, String name, String condition, String setting, String prefix) {
    String shown = Ascii.truncate(name, MAX_NAME_LENGTH, "...");
    return new Cause("the " + kind + " `" + shown + '`', condition, setting, prefix + shown, false);
  }

  /** Returns what to do about some causes, with one line for each setting. */
  public static String fixFor(List<Cause> causes) {
    Map<List<String>, StringJoiner> items = new LinkedHashMap<>();
    for (Cause cause : causes) {
      items
          .computeIfAbsent(List.of(cause.advice, cause.setting), unused -> new StringJoiner(","))
          .add(cause.item);
    }
    var fix = new StringJoiner(" ");
    items.forEach(
        (key, names) ->
            fix.add(
                key.get(1).isEmpty()
                    ? key.get(0)
                    : key.get(0) + ", add `dollhouse." + key.get(1) + '=' + names + "`."));
    return fix.toString();
  }
}
