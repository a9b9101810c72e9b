package dev.dollhouse.internal.block;

import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.KeyWriter;
import dev.dollhouse.internal.key.ModelTags;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a request makes keys and tags with. It is made only for a request that meets a block. */
final class Workspace {
  final Engine engine;

  private final RequestState state;
  private @Nullable KeyBuilder keys;
  private @Nullable KeyWriter printer;
  private @Nullable ModelTags models;
  private @Nullable Locale locale;
  private boolean ofPage;
  private Key site = Key.EMPTY;

  Workspace(Engine engine, RequestState state) {
    this.engine = engine;
    this.state = state;
  }

  KeyBuilder keys() {
    if (keys == null || keys.busy) {
      keys = new KeyBuilder(engine, state);
    }
    return keys;
  }

  /** Returns an empty writer that is not the one which holds the current key. */
  KeyWriter printer() {
    if (printer == null) {
      printer = new KeyWriter(engine.shapes);
    }
    printer.clear();
    return printer;
  }

  /** Returns a new walk that adds to the tags. */
  ModelTags models(Collection<String> tags) {
    if (models == null) {
      models = new ModelTags(engine.shapes, tags);
    }
    models.restart(tags);
    return models;
  }

  /** Returns the part of every key that stands for the site, locale and time zone. */
  Key site(Scope scope) {
    Locale wanted = scope.locale();
    // A page is keyed before Spring has chosen a locale, and its blocks after.
    if (!wanted.equals(locale) || ofPage != scope.isPage()) {
      WebRequest web = state.web();
      ofPage = scope.isPage();
      site = engine.sites.keyOf(web == null ? null : web.site(), wanted);
      locale = wanted;
    }
    return site;
  }
}
