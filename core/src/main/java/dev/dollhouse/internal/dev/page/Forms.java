package dev.dollhouse.internal.dev.page;

/** Writes the forms that post an action to the page at {@code url}. */
record Forms(String url, String token) {
  static final String TOKEN = "token";
  static final String ACTION = "action";
  static final String VALUE = "value";

  String outcomeUrl() {
    return url + '#' + Outcome.ID;
  }

  /** Takes a description for screen readers, since a page can have many buttons of one label. */
  void button(Html html, String action, String value, String label, String description) {
    open(html, action);
    html.add(
        "<button name='{}' value='{}' aria-label='{}'>{}</button></form>",
        VALUE,
        value,
        description,
        label);
  }

  void button(Html html, String action, String label) {
    open(html, action);
    html.add("<button>{}</button></form>", label);
  }

  void field(Html html, String action, String label, String example, String button) {
    open(html, action);
    html.add(
        "<label>{}<input name='{}' placeholder='{}' required spellcheck='false' autocapitalize='none'></label><button>{}</button></form>",
        label,
        VALUE,
        example,
        button);
  }

  private void open(Html html, String action) {
    html.add("<form class='{}' method='post' action='{}'>", action, outcomeUrl());
    html.add("<input type='hidden' name='{}' value='{}'>", TOKEN, token);
    html.add("<input type='hidden' name='{}' value='{}'>", ACTION, action);
  }
}
