package dev.dollhouse.engine;

import dev.dollhouse.store.Input;
import dev.dollhouse.store.Input.Kind;
import dev.dollhouse.store.Lifetime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one render has read and written so far, and what the blocks inside it have handed outward.
 *
 * <p>A value counts as coming from outside unless the body has written that input and the value is
 * not the one that it had before. So a local variable stops at the block that defines it.
 */
public final class Reads {
  private static final Set<String> TOKENS =
      Set.of("_csrf", "org.springframework.security.web.csrf.CsrfToken", "cspNonce");

  /** One input's history in this render. */
  static final class Track {
    /** Whether the body read a value from outside. */
    boolean fromOutside;

    /** Whether the body may have changed that value. Only then is it kept, with its print. */
    boolean mutable;

    @Nullable Object value;
    @Nullable Print print;
    boolean changed;

    boolean written;
    boolean writtenToRequest;
    @Nullable Object original;

    @Nullable Object lastRead = this;
  }

  final Map<Input, Track> tracks = new HashMap<>();

  /** The values whose models become tags. */
  final List<Object> shown = new ArrayList<>();

  final Set<String> innerTags = new HashSet<>();
  final Map<String, String> templates = new HashMap<>();
  final @Nullable Reads outer;
  final int depth;
  boolean hasLinks;
  long freshUntil = Long.MAX_VALUE;
  long deadline = Long.MAX_VALUE;

  /** Why the render may not be stored; empty if there is nothing for the author to fix. */
  volatile @Nullable String refusal;

  private final Engine engine;
  private final Visit visit;
  private final Scope scope;
  private final Set<String> ignore;

  Reads(Engine engine, Visit visit, Scope scope, Set<String> ignore) {
    this.engine = engine;
    this.visit = visit;
    this.scope = scope;
    this.ignore = ignore;
    this.outer = visit.top();
    this.depth = visit.depth() + 1;
  }

  /** Records an input whose value the body cannot change. */
  public void saw(Input input) {
    if (!isIgnored(input)) {
      track(input).fromOutside = true;
    }
  }

  /** Records a value that the body read. */
  public void read(Input input, @Nullable Object value) {
    Input own = own(input);
    Track track = track(own);
    if (track.lastRead == value) {
      return;
    }
    track.lastRead = value;
    shows(value);
    if (value != null && TOKENS.contains(input.name())) {
      refuse(
          "it reads `"
              + input.name()
              + "`, which differs on every request. Move the form or script out of the block.");
    }
    if (!track.mutable
        && !defines(track, value)
        && !isIgnored(own)
        && !isIgnoredSelection(own, value)) {
      track.fromOutside = true;
      track.mutable = true;
      track.value = value;
      track.print = Print.of(engine, visit, scope.keyable(value));
    }
  }

  /** Tags the entry with the models in a value. */
  public void shows(@Nullable Object value) {
    if (value != null && !(value instanceof String)) {
      shown.add(value);
    }
  }

  /** Tells whether the body has written the input yet; if not, call {@link #define} first. */
  public boolean hasDefined(Input input) {
    Track track = tracks.get(input);
    return track != null && track.written;
  }

  /** Records that the body is about to give a local value to an input that has this one. */
  public void define(Input input, @Nullable Object original) {
    Track track = track(input);
    if (!track.written) {
      track.written = true;
      track.original = original;
    }
  }

  /** Tells whether a value that the input has now was given to it inside the block. */
  public boolean defines(Input input, @Nullable Object value) {
    Track track = tracks.get(input);
    return track != null && defines(track, value);
  }

  /** Records that the body is about to write an input that outlives it, and must put it back. */
  public void write(Input input, @Nullable Object before, @Nullable Object after) {
    Input own = own(input);
    if (before == after && before != null) {
      // No change this time, but it would be one for a request that came with another value.
      read(own, before);
    }
    define(own, before);
    track(own).writtenToRequest = true;
  }

  /** Records that the output holds a link. */
  public void linked() {
    for (Reads each = this; each != null && !each.hasLinks; each = each.outer) {
      each.hasLinks = true;
    }
  }

  /** Records a template that the body included. */
  public void include(String template, String digest) {
    templates.put(template, digest);
  }

  /** Keeps this render, and those around it, out of the store. The cause ends with the fix. */
  public void refuse(String causeAndFix) {
    refusal = causeAndFix;
    for (Reads each = outer; each != null; each = each.outer) {
      if (each.refusal == null) {
        each.refusal = "";
      }
    }
  }

  /** Takes over an input of a block inside this one. */
  void inherit(Scope inner, Input input, boolean changed) {
    if (inner.isOfItem(input)) {
      return;
    }
    Kind kind = input.kind();
    Input handed = input;
    if (kind.isOfView() && inner.variables() != scope.variables()) {
      if (kind != Kind.VARIABLE || !inner.variablesAreAttributes()) {
        return;
      }
      handed = new Input(Kind.ATTRIBUTE, input.name());
    }
    if (kind == Kind.STATUS) {
      Input variable = Input.variable(input.variable());
      if (!defines(variable, inner.read(variable))) {
        saw(input);
      }
    } else if (kind == Kind.VIEW) {
      if (!hasDefined(input) || !defines(input, inner.read(input))) {
        saw(input);
      }
    } else if (kind.isIgnorable() && kind != Kind.BINDING) {
      Object value = visit.value(engine, inner, input);
      read(handed, value);
      Track track = track(own(handed));
      track.changed |= changed && track.mutable && track.value == value;
    } else {
      saw(input);
    }
  }

  /** Takes over the tags, templates and remaining lifetime of a block inside this one. */
  void inherit(
      Scope inner, Collection<String> tags, Map<String, String> included, Lifetime lifetime) {
    innerTags.addAll(tags);
    if (inner.templates() == scope.templates()) {
      templates.putAll(included);
    }
    freshUntil = Math.min(freshUntil, lifetime.freshUntil());
    deadline = Math.min(deadline, lifetime.deadline());
  }

  private Track track(Input input) {
    Track track = tracks.get(input);
    if (track == null) {
      track = new Track();
      tracks.put(input, track);
    }
    return track;
  }

  private static boolean defines(Track track, @Nullable Object value) {
    return track.written && track.original != value;
  }

  private Input own(Input input) {
    return input.kind() == Kind.ATTRIBUTE && scope.variablesAreAttributes()
        ? Input.variable(input.name())
        : input;
  }

  private boolean isIgnored(Input input) {
    return !ignore.isEmpty()
        && input.kind().isIgnorable()
        && (ignore.contains("*") || ignore.contains(input.variable()));
  }

  private boolean isIgnoredSelection(Input input, @Nullable Object value) {
    if (input.kind() != Kind.SELECTION || value == null) {
      return false;
    }
    visit.mute();
    try {
      return ignore.stream().anyMatch(name -> scope.read(Input.variable(name)) == value);
    } finally {
      visit.unmute();
    }
  }
}
