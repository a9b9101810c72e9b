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
 * Records one render of a block's body. It follows the render into tag files, fragments and
 * included pages, and reports what the {@link BodyContents} of each can do without EL. {@link
 * Evaluation} records the expressions.
 */
final class BodyRecorder {
  final RenderRecorder render;
  final ReadRecorder reads;
  final RequestState state;
  final Engine engine;
  final Sources sources;
  final Accessors accessors;
  final ApplicationResolvers resolvers;

  /** The context of the page or tag file that the block is written in. */
  final PageContext page;

  final PageScopeRecorder scopes;
  final AttributeReads attributes = new AttributeReads(this);

  private final BlockContext block;
  private final WatchedApplication application;
  private final Set<BodyContents> entered = new HashSet<>();
  private final Set<String> messages = new HashSet<>();
  private @Nullable SecurityTags securityTags;
  private boolean expectsPage;

  BodyRecorder(BlockContext block, ParsedBlock parsedBlock, RenderRecorder render) {
    this.block = block;
    this.render = render;
    this.reads = render.reads();
    this.state = block.state;
    this.engine = parsedBlock.engine();
    this.sources = requireNonNull(parsedBlock.sources());
    this.accessors = parsedBlock.accessors();
    this.application = requireNonNull(WatchedApplication.of(block.page.getServletContext()));
    this.resolvers = application.resolvers();
    this.page = block.page;
    this.scopes = new PageScopeRecorder(this, block, parsedBlock.locals());
  }

  /** Returns the recorder of the JSP block that is rendering on this thread, or null. */
  static @Nullable BodyRecorder current() {
    return of(RequestState.current());
  }

  static @Nullable BodyRecorder of(@Nullable RequestState state) {
    RenderRecorder render = state == null ? null : state.recording();
    return render != null
            && !render.isInRepeatedCall()
            && render.scope() instanceof BlockContext block
        ? block.recorder()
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
      render.saw(block.springState());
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

  /**
   * Enters the fragments that were passed to this tag file. If any of them invokes a fragment in
   * turn, enters those of all the enclosing tag files.
   */
  private void enterPassedIn() {
    render.saw(BlockContext.PASSED_IN);
    List<JspFragment> all = block.passedIn();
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

  /**
   * Tells whether a read of the request is covered by other reads, and so need not be keyed. It
   * also notices here that an included page has started.
   */
  boolean explains(Input input) {
    if (input.kind() == Input.Kind.PRINCIPAL) {
      return securityTags != null && securityTags.explainsPrincipal();
    } else if (expectsPage && input.kind() == Input.Kind.REQUEST) {
      // A generated page begins by checking the request's method. That is the only sign that an
      // included page has started.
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
      // An error page does not check the request's method, so its first expression marks its start.
      expectsPage = false;
      start(compiled, context.getPage());
    }
    return compiled == null ? null : compiled.expression(text);
  }

  /**
   * Records that code is given the page context, through which it can read any variable. Returns
   * the origin of that code's result.
   */
  Origin handsOverPage(String name, String description) {
    reads.ran(new OpaqueCode(name, description, false));
    if (reads.ignores(name)) {
      return Origin.IGNORED;
    }
    scopes.exposeAll();
    return Origin.SKIPPED;
  }

  /**
   * Records that a tag sets a property of an object. A hit would skip the change, so the render is
   * stored only if the body itself made the object.
   */
  void changes(Result target) {
    reads.whole(target);
    if (target.root().operation() != null) {
      render.refuseBlocks(
          new NotCached.SideEffect(
              "it changes `" + target.describe() + "`", "Change it before the block."));
    }
  }

  /** Records the text of one of Spring's messages, so that editing the bundle changes the key. */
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
