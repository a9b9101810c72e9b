package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.ReadRecorder;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.store.Input;
import jakarta.el.ELContext;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.tagext.JspFragment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the page variables of one render. A variable that existed before the render is an input. A
 * variable that a known tag sets, as {@code c:set} and {@code c:forEach} do, stands for the read
 * that its value came from.
 *
 * <p>A variable that the body sets in any other way is not keyed. That is safe because it can only
 * come from values that a tag was given, and those are keyed whole unless this class follows them.
 */
final class PageScopeRecorder {
  /** Marks the variables of a page or tag file that the body itself runs. */
  private static final String INSIDE = Input.OF_CALLER + "inside";

  private final BodyRecorder body;
  private final ReadRecorder reads;
  private final BlockContext block;

  /** The variables that nothing reads after the block. */
  private final Set<String> unread;

  /** The scopes that were there before the render. */
  private final List<PageScope> watched = new ArrayList<>(1);

  /** Keyed by EL context, since Jasper reuses a page context for other pages. */
  private final IdentityHashMap<ELContext, Frame> frames = new IdentityHashMap<>(2);

  /**
   * The block's own page. It is kept apart from {@code frames}, since most expressions are in it.
   */
  private @Nullable CompiledPage ownPage;

  private final Map<Input, Supplier<Result>> locals = new LinkedHashMap<>();
  private final Map<Input, Result> assigned = new HashMap<>();

  /** The attributes of the tag file that is about to start. */
  private final Map<String, Result> passed = new LinkedHashMap<>();

  private @Nullable CompiledTag passedTo;

  /** Whether opaque code, such as a scriptlet, may read the locals. */
  private boolean exposed;

  /** One run of a page or tag file, with the suffix for the names of its variables. */
  private record Frame(@Nullable CompiledPage page, String suffix) {}

  PageScopeRecorder(BodyRecorder body, BlockContext block, Set<String> unread) {
    this.unread = unread;
    this.body = body;
    this.reads = body.reads;
    this.block = block;
  }

  void watch(JspContext context) {
    if (!isWatched(context)) {
      watched.add(new PageScope(context));
    }
  }

  boolean isWatched(JspContext context) {
    return scopeOf(context) != null;
  }

  /** Returns the snapshot of a page scope, or null if the scope is not watched. */
  @Nullable PageScope scopeOf(JspContext context) {
    for (int i = 0; i < watched.size(); i++) {
      if (watched.get(i).context == context) {
        return watched.get(i);
      }
    }
    return null;
  }

  private Frame frameOf(JspContext context) {
    ELContext key = context.getELContext();
    Frame frame = frames.get(key);
    if (frame == null) {
      Class<?> owner = JasperInternals.ownerOf((PageContext) context).getClass();
      frame =
          new Frame(
              CompiledPage.isGenerated(owner) ? body.sources.compiled(owner) : null,
              isWatched(context) ? block.suffixOf(context) : INSIDE + frames.size());
      frames.put(key, frame);
    }
    return frame;
  }

  @Nullable CompiledPage pageOf(JspContext context) {
    if (context != body.page) {
      return frameOf(context).page();
    }
    ownPage = ownPage != null ? ownPage : frameOf(context).page();
    return ownPage;
  }

  /**
   * Returns the block's page context if the given class is running in it and nowhere else, or else
   * null.
   */
  @Nullable PageContext runningIn(Class<?> type) {
    CompiledPage own = pageOf(body.page);
    return own != null
            && own == body.sources.compiled(type)
            && frames.values().stream().filter(frame -> frame.page() == own).count() == 1
        ? body.page
        : null;
  }

  Input inputOf(JspContext context, String name) {
    return Input.variable(context == body.page ? name : name + frameOf(context).suffix());
  }

  Result read(JspContext context, String name) {
    Object value = context.getAttribute(name);
    return PageScope.isVariable(name)
        ? reads.variable(inputOf(context, name), value)
        : Result.hidden(value, Origin.SKIPPED);
  }

  @Nullable Result local(Input variable) {
    Supplier<Result> local = locals.get(variable);
    return local == null ? null : local.get();
  }

  static boolean isInside(Input variable) {
    return variable.name().contains(INSIDE);
  }

  /** Records that a body with this page scope starts to run. */
  void enter(JspContext context, BodyContents contents) {
    PageScope scope = scopeOf(context);
    if (scope != null) {
      scope.written.addAll(contents.written);
      if (contents.mapsVariables) {
        scope.rememberMappings(contents.written);
      }
      if (contents.readsPageScope) {
        expose(scope);
      }
    }
  }

  /** Keys every page variable, for code that may read any of them. */
  void exposeAll() {
    exposeLocals();
    watched.forEach(this::expose);
  }

  private void expose(PageScope scope) {
    body.render.saw(BlockContext.NAMES);
    String item = block.itemName();
    if (item != null && scope.context == body.page && !scope.before.containsKey(item)) {
      // NAMES leaves out a loop's item, so it would not show that the item is null.
      reads.whole(reads.variable(Input.variable(item), null));
    }
    new TreeMap<>(scope.before)
        .forEach(
            (name, value) -> {
              // TAG_STATE covers the dotted names, and a fragment is keyed by what it reads.
              if (!(value instanceof JspFragment) && !name.contains(".")) {
                reads.whole(reads.variable(inputOf(scope.context, name), value));
              }
            });
    body.render.saw(BlockContext.TAG_STATE);
  }

  /** Keys the value of every variable that the body has defined, or will. */
  void exposeLocals() {
    if (!exposed) {
      exposed = true;
      List.copyOf(locals.values()).forEach(local -> reads.whole(local.get()));
    }
  }

  boolean isExposed() {
    return exposed;
  }

  void bind(JspContext context, String name, Supplier<Result> result) {
    locals.put(inputOf(context, name), () -> named(result.get(), name));
    if (exposed) {
      reads.whole(result.get());
    }
  }

  /**
   * Names a result after its variable, so that messages say {@code p.price} and not {@code
   * products[].price}.
   */
  private static Result named(Result result, String name) {
    if (!name.isEmpty()) {
      result.name(name);
    }
    return result;
  }

  /**
   * Binds a loop's status variable. It is read late, since the tag sets it only after taking its
   * first item.
   */
  void bindStatus(JspContext context, String name, Supplier<Result> item) {
    locals.put(
        inputOf(context, name),
        () -> {
          Object status = context.getAttribute(name);
          return EnclosingTags.isStatus(status)
              ? Result.loopStatus(requireNonNull(status), item.get())
              : Result.NONE;
        });
  }

  /** Records that a loop uses a name, and so will remove a variable that had it before. */
  void readShadowed(JspContext context, String name) {
    if (isWatched(context)) {
      var unused = read(context, name);
    }
  }

  /** Records that a tag such as {@code c:set} sets a variable, which outlasts the tag. */
  void assign(JspContext context, String name, Result result) {
    bind(context, name, () -> result);
    assigned.put(inputOf(context, name), result);
  }

  /** Returns the result that was last {@linkplain #assign assigned} to a variable, or null. */
  @Nullable Result assigned(Input variable) {
    return assigned.get(variable);
  }

  boolean hasBound(Input variable) {
    return locals.containsKey(variable);
  }

  /** Records an attribute of a tag file that is about to start. */
  void pass(CompiledTag tag, String attribute, Result result) {
    if (tag != passedTo) {
      keyPassed();
    }
    passedTo = tag;
    Result earlier = passed.put(attribute, result);
    if (earlier != null) {
      reads.whole(earlier);
    }
  }

  /** Keys the attributes that no tag file has taken. */
  private void keyPassed() {
    passed.values().forEach(reads::whole);
    passed.clear();
  }

  void enterTagFile(PageContext context, CompiledPage tagFile) {
    if (!tagFile.exported.isEmpty()) {
      // Jasper copies the exported variables to the caller, where their reads cannot be followed.
      exposeLocals();
      watched.forEach(scope -> scope.written.addAll(tagFile.exported));
    }
    // A scriptlet in a tag file can read the attributes as fields, so they are followed only if
    // there is none.
    if (passedTo != null
        && passedTo.type.equals(JasperInternals.ownerOf(context).getClass().getName())
        && !tagFile.mayHoldJava) {
      // The setter of `URL` is also that of `uRL`, so a name that is not a field's is not followed.
      for (String name : List.copyOf(passed.keySet())) {
        if (tagFile.hasAttribute(name)) {
          Result result = requireNonNull(passed.remove(name));
          bind(context, name, () -> result);
        }
      }
    }
    keyPassed();
  }

  /** Reports the variables that the body left changed. */
  void reportChanges() {
    keyPassed();
    watched.forEach(scope -> new PageScopeChanges(body, scope, unread).report());
  }

  /** Takes the body's changes back, so that it can run again. */
  void undoChanges() {
    watched.forEach(PageScope::undo);
    locals.clear();
    assigned.clear();
  }
}
