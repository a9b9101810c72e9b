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
 * The page variables of one render: those that were there before it, which are inputs, and those
 * that its tags have given the result of a read.
 *
 * <p>A variable that the body set in any other way is hidden. That is safe because whatever a tag
 * is handed is keyed whole, unless it is followed here.
 */
final class PageScopeRecorder {
  /** Marks the variables of a page or tag file that the body itself runs. */
  private static final String INSIDE = Input.OF_CALLER + "inside";

  private final BodyRecorder body;
  private final ReadRecorder reads;
  private final BlockContext use;

  /** The variables that nothing reads after the block. */
  private final Set<String> unread;

  /** The scopes that were there before the render. */
  private final List<PageScope> watched = new ArrayList<>(1);

  /** By EL context, since Jasper uses a page context again for another page. */
  private final IdentityHashMap<ELContext, Frame> frames = new IdentityHashMap<>(2);

  /** That of the block's own page, which most expressions are in. */
  private @Nullable CompiledPage ownPage;

  private final Map<Input, Supplier<Result>> locals = new LinkedHashMap<>();
  private final Map<Input, Result> assigned = new HashMap<>();

  /** The attributes of the tag file that is about to start. */
  private final Map<String, Result> passed = new LinkedHashMap<>();

  private @Nullable CompiledTag passedTo;

  /** Whether code that cannot be seen into may read the locals. */
  private boolean exposed;

  /** One run of a page or tag file, with what ends the names of its variables. */
  private record Frame(@Nullable CompiledPage page, String suffix) {}

  PageScopeRecorder(BodyRecorder body, BlockContext use, Set<String> unread) {
    this.unread = unread;
    this.body = body;
    this.reads = body.reads;
    this.use = use;
  }

  void watch(JspContext context) {
    if (!isWatched(context)) {
      watched.add(new PageScope(context));
    }
  }

  boolean isWatched(JspContext context) {
    return scopeOf(context) != null;
  }

  /** Returns a page scope as it stood when it was first watched, or null if it is not. */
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
              isWatched(context) ? use.suffixOf(context) : INSIDE + frames.size());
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

  /** Returns the scope of a page or tag file that is running, if it can only be the block's own. */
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
    String item = use.itemName();
    if (item != null && scope.context == body.page && !scope.before.containsKey(item)) {
      // The names leave a loop's item out, so they do not tell that it is null.
      reads.whole(reads.variable(Input.variable(item), null));
    }
    new TreeMap<>(scope.before)
        .forEach(
            (name, value) -> {
              // The tag state holds the dotted names, and a fragment is keyed by what it reads.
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

  /** Messages then speak of {@code p.price} and not of {@code products[].price}. */
  private static Result named(Result result, String name) {
    if (!name.isEmpty()) {
      result.name(name);
    }
    return result;
  }

  /** The tag sets its status only after it has taken its first item. */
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
  void borrow(JspContext context, String name) {
    if (isWatched(context)) {
      var unused = read(context, name);
    }
  }

  /** Records that a tag sets a variable for good. */
  void assign(JspContext context, String name, Result result) {
    bind(context, name, () -> result);
    assigned.put(inputOf(context, name), result);
  }

  /** Returns what a tag last set a variable to for good, or null if none has. */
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
      // Jasper copies these to the caller, where they are hidden.
      exposeLocals();
      watched.forEach(scope -> scope.written.addAll(tagFile.exported));
    }
    // Java in a tag file has its attributes as fields.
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
