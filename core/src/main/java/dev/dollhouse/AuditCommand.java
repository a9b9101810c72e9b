package dev.dollhouse;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import dev.dollhouse.internal.settings.Setting;
import dev.dollhouse.internal.settings.Settings;
import dev.dollhouse.internal.settings.StoreChoice;
import dev.dollhouse.internal.store.Auditor;
import dev.dollhouse.internal.store.Backend;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.StoreContext;
import java.io.PrintStream;
import java.net.URL;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * The store audit as a command. It starts no cache, and writes nothing without {@code --delete}.
 *
 * <pre>
 * java -cp 'WEB-INF/lib/*' dev.dollhouse.AuditCommand redis://localhost
 * </pre>
 */
public final class AuditCommand {
  private static final int MAX_NUMBER = 1_000_000;
  private static final String URL = "The store's URL";
  private static final List<String> OPTIONS =
      List.of("--namespace", "--sample", "--rate", "--delete");
  private static final String HELP =
      """
      Shows what fills a Dollhouse store. It writes nothing without --delete.

      Usage: java -cp 'WEB-INF/lib/*' dev.dollhouse.AuditCommand [URL] [options]

        URL               a redis:// or jdbc: URL, as in dollhouse.store (default: DOLLHOUSE_STORE,
                          which keeps a password out of the list of processes)
        --namespace NAME  the application's namespace (default: DOLLHOUSE_NAMESPACE, or app)
        --sample KEYS     how many keys to measure (default: %d)
        --rate KEYS       how many keys to look at in a second (default: %d)
        --delete BLOCK    deletes that block's entries in the namespace, instead of measuring
        --help            shows this

      Exits with 1 if the store fails, and with 2 on bad input.
      """
          .formatted(Auditor.DEFAULT_SAMPLE, Auditor.DEFAULT_RATE);

  private AuditCommand() {}

  public static void main(String[] arguments) {
    System.exit(run(List.of(arguments), Settings::ofProcess, System.out, System.err));
  }

  static int run(
      List<String> arguments,
      Supplier<Map<String, String>> settings,
      PrintStream out,
      PrintStream err) {
    try {
      boolean help = arguments.contains("--help") || arguments.contains("-h");
      out.print(help ? HELP : audit(parse(arguments), settings.get()));
      return 0;
    } catch (IllegalArgumentException e) {
      err.println(AuditTable.printable(e.getMessage() + " See --help."));
      return 2;
    } catch (IllegalStateException e) {
      err.println(AuditTable.printable(String.valueOf(e.getMessage())));
      return 1;
    }
  }

  /**
   * Returns the options by name. No error quotes a value, since it may be a misplaced URL with a
   * password.
   */
  private static Map<String, String> parse(List<String> arguments) {
    Map<String, String> options = new HashMap<>();
    for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
      String word = words.next();
      String name = URL;
      String value = word;
      if (word.startsWith("-")) {
        int end = CharMatcher.anyOf("=: ").indexIn(word);
        name = end < 0 ? word : word.substring(0, end);
        checkArgument(OPTIONS.contains(name), "%s is not an option.", name);
        value = end >= 0 ? word.substring(end + 1) : words.hasNext() ? words.next() : "";
        checkArgument(!value.isBlank() && !value.startsWith("--"), "%s needs a value.", name);
        checkArgument(!value.matches("(?is)jdbc:.*|[\\w+.-]+://.*"), "%s takes no URL.", name);
      }
      checkArgument(options.put(name, value) == null, "%s is given twice.", name);
    }
    return options;
  }

  private static String audit(Map<String, String> options, Map<String, String> settings) {
    int sample = number(options, "--sample", Auditor.DEFAULT_SAMPLE);
    int rate = number(options, "--rate", Auditor.DEFAULT_RATE);
    String namespace =
        Settings.namespace(
            options.getOrDefault(
                "--namespace",
                settings.getOrDefault(Setting.NAMESPACE.fullName(), Settings.DEFAULT_NAMESPACE)));
    String url = options.getOrDefault(URL, settings.getOrDefault(Setting.STORE.fullName(), ""));
    checkArgument(
        url.matches("(?is)\\s*(redis|jdbc:|[\\w+.-]+://).*"),
        "Give a redis:// or jdbc: URL, as an argument or in DOLLHOUSE_STORE. Only the application can audit a memory store or a JNDI name.");
    String block = options.get("--delete");
    try (Backend backend =
            Objects.requireNonNull(
                StoreChoice.of(url)
                    .backend(new StoreContext(namespace, Long.MAX_VALUE, InstantSource.system())));
        var auditor = new Auditor(backend, sample, rate)) {
      if (block == null) {
        return AuditTable.of(AuditSummary.of(auditor.sample()), namespace);
      }
      String label = Entry.checkedLabel(block);
      long count = auditor.delete(label, id -> {});
      return String.format(
          Locale.ROOT,
          "Deleted %,d %s of %s in the namespace %s.%n",
          count,
          count == 1 ? "entry" : "entries",
          label,
          namespace);
    }
  }

  private static int number(Map<String, String> options, String name, int otherwise) {
    Integer number = Ints.tryParse(options.getOrDefault(name, String.valueOf(otherwise)));
    if (number == null || number < 1 || number > MAX_NUMBER) {
      throw new IllegalArgumentException(name + " takes a number from 1 to " + MAX_NUMBER + '.');
    }
    return number;
  }
}
