package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.OpaqueCode;
import dev.dollhouse.internal.block.ReadRecorder;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Result.Origin;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.tagext.JspFragment;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows one render of a block's body into the tag files, fragments and pages that it runs, and
 * reports what each of those can do besides evaluating expressions.
 */
final class BodyRecorder {
  final RenderRecorder render;
  final ReadRecorder reads;
  final RequestState state;
  final Engine engine;
  final Sources sources;
  final Accessors accessors;
  final ApplicationResolvers resolvers;

  /** The scope that the block is written in. */
  final PageContext page;

  final PageScopeRecorder scopes;
  final AttributeReads attributes = new AttributeReads(this);

  private final BlockContext use;
  private final WatchedApplication application;
  private final Set<BodyContents> entered = new HashSet<>();
  private final Set<String> messages = new HashSet<>();
  private @Nullable SecurityTags securityTags;
  private boolean expectsPage;

  BodyRecorder(BlockContext use, ParsedBlock parsedBlock, RenderRecorder render) {
    this.use = use;
    this.render = render;
    this.reads = render.reads();
    this.state = use.state;
    this.engine = parsedBlock.engine();
    this.sources = requireNonNull(parsedBlock.sources());
    this.accessors = parsedBlock.accessors();
    this.application = requireNonNull(WatchedApplication.of(use.page.getServletContext()));
    this.resolvers = application.resolvers();
    this.page = use.page;
    this.scopes = new PageScopeRecorder(this, use, parsedBlock.locals());
  }

  /** Returns the recorder of the JSP block that is rendering on this thread, or null. */
  static @Nullable BodyRecorder current() {
    return of(RequestState.current());
  }

  static @Nullable BodyRecorder of(@Nullable RequestState state) {
    RenderRecorder render = state == null ? null : state.recording();
    return render != null
            && !render.isInRepeatedCall()
            && render.scope() instanceof BlockContext use
        ? use.recorder()
        : null;
  }

  void begin(CompiledPage compiled, BodyContents contents) {
    scopes.watch(page);
    enter(contents, page);
    if (compiled.isTagFile && (contents.invokesFragments || compiled.takesFragments)) {
      enterPassedIn();
    }
  }

  /**
   * Records that a body starts to run.
   *
   * @param context its page scope, or null if that is a new one
   */
  void enter(BodyContents contents, @Nullable JspContext context) {
    if (context != null) {
      scopes.enter(context, contents);
      installHandlers(contents, JasperInternals.ownerOf((PageContext) context));
    }
    if (!entered.add(contents)) {
      return;
    }
    if (contents.readsPageScope || !contents.opaqueCode.isEmpty()) {
      scopes.exposeLocals();
    }
    if (contents.readsTagState || contents.readsPageScope) {
      render.saw(BlockContext.TAG_STATE);
    }
    if (contents.hasSpringTags) {
      render.saw(use.springState());
    }
    contents.messages.forEach(this::readMessage);
    for (String name : contents.changedBeans) {
      Result bean = attributes.find(context instanceof PageContext own ? own : page, name);
      if (bean.value() != null) {
        changes(bean);
      }
    }
    contents.opaqueCode.forEach(reads::ran);
    if (contents.runsUnseenCode) {
      render.ranUnseenCode();
    }
    if (contents.hasSecurityChecks) {
      var unused = securityTags();
    }
  }

  /** Records that a page or tag file starts, given its servlet or handler if that is known. */
  private void start(CompiledPage compiled, @Nullable Object owner) {
    installHandlers(compiled.contents, owner);
    enter(compiled.contents, null);
  }

  private static void installHandlers(BodyContents contents, @Nullable Object owner) {
    if (contents.hasSecurityChecks && owner != null) {
      SecurityHandlers.installIn(owner);
    }
  }

  /** A fragment that runs another may run any that the tag files around it were given. */
  private void enterPassedIn() {
    render.saw(BlockContext.PASSED_IN);
    List<JspFragment> all = use.passedIn();
    all.forEach(fragment -> scopes.watch(fragment.getJspContext()));
    List<JspFragment> own = EnclosingTags.passedTo(page);
    boolean chained = own.stream().anyMatch(fragment -> contentsOf(fragment).invokesFragments);
    for (JspFragment fragment : chained ? all : own) {
      enter(contentsOf(fragment), fragment.getJspContext());
    }
  }

  private BodyContents contentsOf(JspFragment fragment) {
    Integer number = EnclosingTags.numberOf(fragment);
    return number == null
        ? new BodyContents(CompiledTag.body(null), true)
        : sources.compiled(fragment.getClass()).fragment(number);
  }

  void enterTagFile(PageContext context) {
    CompiledPage compiled = scopes.pageOf(context);
    if (compiled != null) {
      scopes.enterTagFile(context, compiled);
      start(compiled, JasperInternals.ownerOf(context));
    }
  }

  /** Records that the container is about to run what is mapped to a path. */
  void include(String path) {
    sources.include(path, render);
    expectsPage = path.matches(".*\\.jsp[xf]?");
    if (!expectsPage && sources.isServlet(path)) {
      reads.ran(new OpaqueCode(path, "an included servlet", false));
    }
  }

  /** Hears that code asks the request for an input, and tells whether that need not be keyed. */
  boolean explains(Input input) {
    if (input.kind() == Input.Kind.PRINCIPAL) {
      return securityTags != null && securityTags.explainsPrincipal();
    } else if (expectsPage && input.kind() == Input.Kind.REQUEST) {
      // A page starts by checking the request's method, which is the only sign of it.
      Class<?> included = Callers.pageAskingRequest();
      if (included != null) {
        expectsPage = false;
        start(sources.compiled(included), application.servlets().of(included));
      }
    }
    return false;
  }

  /** Returns the expression that a page or tag file is about to evaluate, if that is known. */
  @Nullable PageExpression expression(PageContext context, String text) {
    CompiledPage compiled = scopes.pageOf(context);
    if (compiled != null && expectsPage && !compiled.isTagFile && !scopes.isWatched(context)) {
      // An error page checks no method.
      expectsPage = false;
      start(compiled, context.getPage());
    }
    return compiled == null ? null : compiled.expression(text);
  }

  /** Records that code gets the page context, and returns the origin of what it gives back. */
  Origin handsOverPage(String name, String description) {
    reads.ran(new OpaqueCode(name, description, false));
    if (reads.ignores(name)) {
      return Origin.IGNORED;
    }
    scopes.exposeAll();
    return Origin.SKIPPED;
  }

  /**
   * Records that a tag sets a property of an object. A hit can skip that only if the body made it.
   */
  void changes(Result target) {
    reads.whole(target);
    if (target.root().operation() != null) {
      render.refuseBlocks(
          new NotCached.SideEffect(
              "it changes `" + target.describe() + "`", "Change it before the block."));
    }
  }

  /** Reads one of Spring's messages as its tag will, so that an edit of the bundle shows. */
  void readMessage(String code) {
    if (messages.add(code)) {
      reads.show(reads.callUnchecked(new SpringMessages(code)));
    }
  }

  SecurityTags securityTags() {
    if (securityTags == null) {
      securityTags = new SecurityTags(this);
    }
    return securityTags;
  }
}
