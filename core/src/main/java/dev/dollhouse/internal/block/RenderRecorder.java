package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import dev.dollhouse.internal.store.Lifetime;
import dev.dollhouse.internal.store.PlainValues;
import dev.dollhouse.internal.store.Segment;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one render has read and written so far, and what the blocks inside it have handed outward.
 *
 * <p>A value counts as coming from outside unless the body has written that input and the value is
 * not the one that it had before. So a local variable stops at the block that defines it.
 *
 * <p>Most renders need few of the collections, so each stays an immutable empty one until it does.
 */
public final class RenderRecorder {

  final Tracks tracks = new Tracks();

  /** The values whose models become tags. */
  final List<Object> shown = new ArrayList<>();

  /** The entities that the body loaded, whose models become tags too. */
  List<Object> loaded = List.of();

  Set<String> innerTags = Set.of();
  Map<String, String> templates = Map.of();
  final @Nullable RenderRecorder outer;
  final int depth;
  Map<Input, Segment> effects = Map.of();

  /** The numbers of the placeholders that the body was given. */
  @Nullable BitSet issued;

  /**
   * The inputs whose content is in the key that the block was opened with, if that is to be used.
   */
  @Nullable Learned inOpeningKey;

  boolean takesPlaceholders;

  /** Whether a placeholder went somewhere that outlives the render. */
  boolean leakedPlaceholder;

  boolean hasLinks;
  long freshUntil = Long.MAX_VALUE;
  long deadline = Long.MAX_VALUE;

  /** When the oldest request began whose entry this render has used. */
  long began = Long.MAX_VALUE;

  /** Why the render may not be stored; empty if there is nothing for the author to fix. */
  volatile @Nullable String refusal;

  private final Engine engine;
  private final RequestState state;
  private final Scope scope;
  private final Set<String> ignore;

  RenderRecorder(Engine engine, RequestState state, Scope scope, Set<String> ignore) {
    this.engine = engine;
    this.state = state;
    this.scope = scope;
    this.ignore = ignore;
    this.outer = state.top();
    this.depth = state.depth() + 1;
    this.takesPlaceholders = outer == null || outer.takesPlaceholders;
  }

  /** Records an input whose value the body cannot change. */
  public void saw(Input input) {
    if (!isIgnored(input) && !scope.covers(input)) {
      tracks.of(input).fromOutside = true;
    }
  }

  /** Records a value that the body reads, and returns what to give it. */
  @CanIgnoreReturnValue
  public @Nullable Object read(Input input, @Nullable Object value) {
    Input own = own(input);
    Track track = tracks.of(own);
    if (track.lastRead == value) {
      return value;
    } else if (isToken(own) && !isLocal(own, value)) {
      saw(new Input(Kind.TOKEN, own.name()));
      return value == null ? null : Tokens.handOut(state, this, own.name(), value);
    }
    track.lastRead = value;
    shows(value);
    depend(own, track, value);
    return value;
  }

  /**
   * Makes the render depend on a value, unless it is the body's own or the author vouches for it.
   */
  private void depend(Input own, Track track, @Nullable Object value) {
    if (!track.mutable
        && !defines(own, track, value)
        && !isIgnored(own)
        && !isIgnoredSelection(own, value)) {
      track.fromOutside = true;
      track.mutable = true;
      track.value = value;
      track.inOpeningKey = inOpeningKey != null && inOpeningKey.has(own);
      track.print = track.inOpeningKey ? null : Print.of(engine, state, scope.keyable(value));
      if (refusal == null && state.holdsPlaceholder(value)) {
        // No other request will have this key. The block that handed the token out can be stored.
        refusal = "";
      }
    }
  }

  private boolean isToken(Input input) {
    return (input.kind() == Kind.ATTRIBUTE
            || (input.kind() == Kind.VARIABLE && scope.variablesAreAttributes()))
        && engine.settings().tokenAttributes().contains(input.name());
  }

  /** Tells whether this block or one around it gave an attribute the value. */
  boolean isLocal(Input attribute, @Nullable Object value) {
    Input own = own(new Input(Kind.ATTRIBUTE, attribute.name()));
    return !scope.isPage()
        && (defines(own, value) || (outer != null && outer.isLocal(attribute, value)));
  }

  public Scope scope() {
    return scope;
  }

  /** Tells whether holes and slots are being kept for later. If not, the render is not stored. */
  public boolean takesPlaceholders() {
    return takesPlaceholders;
  }

  String placeholder(Segment segment) {
    int number = state.placeholders().issue(segment);
    issued = issued == null ? new BitSet() : issued;
    issued.set(number);
    return state.placeholders().text(number);
  }

  /** Returns the names of the variables that have a value from inside the block at this moment. */
  public Set<String> definedVariables() {
    Set<String> names = new HashSet<>();
    for (Track track = tracks.latest; track != null; track = track.previous) {
      Input input = track.input;
      if (input.kind().isOfView()
          && track.written
          && defines(input, track, state.unwatched(() -> scope.read(input)))) {
        names.add(input.name());
      }
    }
    return names;
  }

  /** Returns the request attributes that the body removed although they were absent. */
  public List<String> removedAttributes() {
    List<String> names = new ArrayList<>(0);
    for (Track track = tracks.latest; track != null; track = track.previous) {
      if (track.removedInVain) {
        names.add(track.input.name());
      }
    }
    return names;
  }

  /** Records a change that the body leaves behind, so that a hit can make it again. */
  public void assign(Input target, @Nullable Object value) {
    if (scope.isPage()) {
      return;
    } else if (PlainValues.isPlain(value)) {
      effects = effects.isEmpty() ? new LinkedHashMap<>() : effects;
      effects.put(target, new Segment.Effect(target, value));
      leakedPlaceholder |= state.holdsPlaceholder(value);
    } else {
      refusal =
          "it leaves `"
              + target.variable()
              + "` set to an object, which a hit would not. Remove it at the end of the block, or set it before.";
      leakedPlaceholder |= value instanceof Proxy;
    }
  }

  /** Ends the entry within a time, whatever its {@code ttl}. */
  public void expireWithin(Duration time) {
    deadline = Math.min(deadline, engine.now() + time.toMillis());
  }

  /** Tags the entry with the models in a value. */
  public void shows(@Nullable Object value) {
    if (value != null
        && !(value instanceof String)
        && (shown.isEmpty() || shown.get(shown.size() - 1) != value)) {
      shown.add(value);
    }
  }

  /** Tells whether the body has written the input yet; if not, call {@link #define} first. */
  public boolean hasDefined(Input input) {
    Track track = tracks.find(input);
    return track != null && track.written;
  }

  /** Records that the body is about to give a local value to an input that has this one. */
  public void define(Input input, @Nullable Object original) {
    Track track = tracks.of(input);
    if (!track.written) {
      track.written = true;
      track.original = original;
    }
  }

  /** Tells whether a value that the input has now was given to it inside the block. */
  public boolean defines(Input input, @Nullable Object value) {
    Track track = tracks.find(input);
    return track == null ? scope.definedInside(input, value) : defines(input, track, value);
  }

  /** Records that the body is about to write an input that outlives it, and must put it back. */
  public void write(Input input, @Nullable Object before, @Nullable Object after) {
    Input own = own(input);
    if (scope.isPage()) {
      // A page's attributes end with it, but a token that only its servlet makes cannot be filled
      // in.
      if (after != before && isToken(own)) {
        refuse(
            "it makes its own `" + input.name() + "`, which a hit would not. Make it in a filter.");
      }
      return;
    } else if (before == after) {
      // No change this time, but it would be one for a request that came with another value.
      read(own, before);
    }
    leakedPlaceholder |= state.holdsPlaceholder(after);
    tracks.of(own).removedInVain |= before == null && after == null;
    define(own, before);
    tracks.of(own).writtenToRequest = true;
  }

  /** Records that the output holds a link. */
  public void linked() {
    for (RenderRecorder each = this; each != null && !each.hasLinks; each = each.outer) {
      each.hasLinks = true;
    }
  }

  /** Records a template that the body included. */
  public void include(String template, String digest) {
    templates = templates.isEmpty() ? new HashMap<>() : templates;
    templates.put(template, digest);
  }

  /** Keeps this render, and those around it, out of the store. The cause ends with the fix. */
  public void refuse(String causeAndFix) {
    refusal = causeAndFix;
    for (RenderRecorder each = outer; each != null; each = each.outer) {
      if (each.refusal == null) {
        // A page gives its reason in a header, and a block only once, in a warning.
        each.refusal = each.scope.isPage() ? causeAndFix : "";
      }
    }
  }

  /**
   * Like {@link #refuse}, for what only a block loses on a hit: a page around it is still stored.
   */
  public void refuseBlocks(String causeAndFix) {
    for (RenderRecorder each = this; each != null && !each.scope.isPage(); each = each.outer) {
      each.refusal = each == this ? causeAndFix : requireNonNullElse(each.refusal, "");
    }
  }

  /** Like {@link #refuse}, for what a block around this one may hold whole, and so can store. */
  public void refuseOnlyThis(String causeAndFix) {
    refusal = causeAndFix;
  }

  public @Nullable String refusal() {
    return refusal;
  }

  /** Adds tags to this render, and so to those around it. */
  public void tag(Collection<String> tags) {
    innerTags = innerTags.isEmpty() ? new HashSet<>() : innerTags;
    innerTags.addAll(tags);
  }

  /** Tags this render with the loaded models that a value leads to when the render ends. */
  public void tagFrom(Object value) {
    if (loaded.size() <= BlockRender.MAX_TAGS) {
      loaded = loaded.isEmpty() ? new ArrayList<>() : loaded;
      loaded.add(value);
    }
  }

  /** Takes over an input of a block inside this one. */
  void inherit(Scope inner, Input input, boolean changed) {
    if (inner.isOfItem(input)) {
      return;
    }
    Kind kind = input.kind();
    Input handed = kind.isOfView() ? scope.adopt(inner, input) : input;
    if (handed == null) {
      return;
    } else if (kind == Kind.STATUS || kind == Kind.VIEW) {
      Input holder = handed.holder();
      if ((kind == Kind.VIEW && !hasDefined(holder))
          || !defines(holder, inner.read(input.holder()))) {
        saw(handed);
      }
    } else if (kind.isIgnorable() && kind != Kind.BINDING) {
      Object value = state.value(engine, inner, input);
      Input own = own(handed);
      Track track = tracks.of(own);
      if (isToken(own)) {
        read(handed, value);
      } else {
        // The inner block hands over the tags of its models, so they are not searched for again.
        depend(own, track, value);
      }
      track.changed |= changed && track.mutable && track.value == value;
    } else {
      saw(handed);
    }
  }

  /** Takes over the tags, templates and remaining lifetime of a block inside this one. */
  void inherit(
      Scope inner,
      Collection<String> tags,
      Map<String, String> included,
      Lifetime lifetime,
      long innerBegan) {
    if (!included.isEmpty() && inner.templates() == scope.templates()) {
      included.forEach(this::include);
    }
    dependOn(tags, lifetime.freshUntil(), lifetime.deadline(), innerBegan);
  }

  /** Makes this render end no later than something that it shows. */
  void dependOn(Collection<String> tags, long itsFreshUntil, long itsDeadline, long itsBegan) {
    tag(tags);
    freshUntil = Math.min(freshUntil, itsFreshUntil);
    deadline = Math.min(deadline, itsDeadline);
    began = Math.min(began, itsBegan);
  }

  private boolean defines(Input input, Track track, @Nullable Object value) {
    return (track.written && track.original != value) || scope.definedInside(input, value);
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
    return state.unwatched(
        () -> ignore.stream().anyMatch(name -> scope.read(Input.variable(name)) == value));
  }
}
