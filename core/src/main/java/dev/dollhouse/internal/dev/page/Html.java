package dev.dollhouse.internal.dev.page;

import com.google.common.html.HtmlEscapers;
import com.google.errorprone.annotations.CompileTimeConstant;
import java.util.regex.Pattern;

/** Builds a page from constant markup and escaped values. */
final class Html {
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");

  private final StringBuilder text = new StringBuilder();

  /** Adds markup, with the next value, escaped, in place of each {@code {}}. */
  void add(@CompileTimeConstant String markup, Object... values) {
    int from = 0;
    for (Object value : values) {
      int at = markup.indexOf("{}", from);
      text.append(markup, from, at).append(HtmlEscapers.htmlEscaper().escape(value.toString()));
      from = at + 2;
    }
    text.append(markup, from, markup.length());
  }

  /** Adds a sentence, and sets its text between backticks as code. */
  void prose(String sentence) {
    text.append(
        CODE.matcher(HtmlEscapers.htmlEscaper().escape(sentence)).replaceAll("<code>$1</code>"));
  }

  void section(String id, String title, String hint) {
    add("<section id='{}'><div class='heading'><h2>{}</h2><p>{}</p></div>", id, title, hint);
  }

  void empty(String title, String hint) {
    add("<div class='card empty'><strong>{}</strong><p>{}</p></div>", title, hint);
  }

  /** Starts a table that the keyboard can scroll, should it be wider than the page. */
  void startTable(String name) {
    add("<div class='card' role='region' aria-label='{}' tabindex='0'><table>", name);
  }

  /** Starts a cell for a figure. A narrow page has no column headings, and shows the label. */
  void figure(String label) {
    add("<td class='n' data-label='{}'>", label);
  }

  /** Shows a share from zero to one, as a number and a bar. */
  void share(double share) {
    add(
        "{}<svg class='bar' aria-hidden='true'><rect width='{}%' height='100%'/></svg>",
        Amounts.percent(share), Math.round(share * 100));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
