package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.BlockRender;
import dev.dollhouse.internal.block.BlockRunner;
import dev.dollhouse.internal.block.BlockSpec;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Lookup;
import dev.dollhouse.internal.block.NotCached;
import dev.dollhouse.internal.block.Options;
import dev.dollhouse.internal.block.Policy;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.store.Segment;
import dev.dollhouse.internal.web.Views;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.jsp.JspException;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.SkipPageException;
import jakarta.servlet.jsp.tagext.BodyContent;
import jakarta.servlet.jsp.tagext.BodyTag;
import jakarta.servlet.jsp.tagext.JspIdConsumer;
import jakarta.servlet.jsp.tagext.Tag;
import jakarta.servlet.jsp.tagext.TryCatchFinally;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The base of {@code cache:fragment} and {@code cache:each}. It steps through the items, writes
 * each hit, and has the container evaluate the body for each miss. A fragment is a loop of one
 * item.
 *
 * <p>A JSP tag cannot call its own body: it can only return and ask the container to evaluate it.
 * So the work is spread over the tag's callbacks. {@link #doStartTag} writes hits up to the first
 * miss. {@link #doAfterBody} stores that miss, and writes hits up to the next. {@link #doCatch}
 * serves a stale entry if the body throws.
 *
 * <p>The container never pools a {@link JspIdConsumer}, so an instance runs only once. Tomcat
 * inspects every superclass of each new instance, which is why this class does not extend {@code
 * BodyTagSupport}.
 */
public abstract sealed class BlockTag implements BodyTag, TryCatchFinally, JspIdConsumer
    permits FragmentTag, EachTag {
  final Attributes attributes = new Attributes();
  private @Nullable PageContext pageContext;
  private @Nullable Tag parent;

  private String jspId = "";
  private @Nullable ParsedBlock parsedBlock;
  private @Nullable RequestState state;
  private @Nullable Body body;
  private @Nullable Miss miss;
  private @Nullable BlockRunner runner;
  private int index = -1;

  /** The item whose variables are set. */
  private int entered = -1;

  private record Miss(BlockRender render, BlockContext scope, Policy policy) {}

  @Override
  public void setJspId(String id) {
    jspId = id;
  }

  @Override
  public final void setPageContext(PageContext page) {
    pageContext = page;
  }

  @Override
  public final void setParent(@Nullable Tag tag) {
    parent = tag;
  }

  @Override
  public final @Nullable Tag getParent() {
    if (miss != null) {
      ParentLookups.passed(this, miss.render().recorder());
    }
    return parent;
  }

  /** Returns the parent. Unlike {@link #getParent}, it does not tell {@link ParentLookups}. */
  final @Nullable Tag parent() {
    return parent;
  }

  @Override
  public final void setBodyContent(BodyContent content) {}

  @Override
  public final void doInitBody() {}

  @Override
  public final void release() {}

  public final void setTtl(@Nullable Object value) {
    attributes.set(Attribute.TTL, value);
  }

  public final void setKey(@Nullable Object value) {
    attributes.set(Attribute.KEY, value);
  }

  public final void setVary(String value) {
    attributes.set(Attribute.VARY, value);
  }

  public final void setIgnore(String value) {
    attributes.set(Attribute.IGNORE, value);
  }

  public final void setTags(@Nullable Object value) {
    attributes.set(Attribute.TAGS, value);
  }

  public final void setIf(@Nullable Object value) {
    attributes.set(Attribute.IF, value);
  }

  public final void setUntil(@Nullable Object value) {
    attributes.set(Attribute.UNTIL, value);
  }

  public final void setStale(@Nullable Object value) {
    attributes.set(Attribute.STALE, value);
  }

  public final void setName(String value) {
    attributes.set(Attribute.NAME, value);
  }

  /** Prepares a scope for each item, and returns the runner that looks them up. */
  abstract BlockRunner start(ParsedBlock parsed, RequestState open);

  /** Returns the scope of an item, or null if the item renders without the cache. */
  abstract @Nullable BlockContext scopeOf(int item);

  /** Sets the variables that the body of an item sees. */
  abstract void setVariables(int item);

  final void enter(int item) {
    entered = item;
    setVariables(item);
  }

  void enterUnlessThere(int item) {
    if (entered != item) {
      enter(item);
    }
  }

  abstract int count();

  /** Returns the name of the variable that holds each item, or null if there is no loop. */
  abstract @Nullable String variable();

  /** Tells whether a variable has its own value for each item. */
  boolean defines(String name) {
    return name.equals(variable());
  }

  abstract @Nullable Object itemVariable(String name, int item);

  final PageContext page() {
    return requireNonNull(pageContext);
  }

  final BlockSpec spec(String place, Key source, Engine engine) {
    return new BlockSpec(
        place,
        attributes.has(Attribute.NAME) ? Options.name(attributes.text(Attribute.NAME)) : place,
        source,
        Options.vary(attributes.text(Attribute.VARY), engine.settings().parts().keySet()),
        Options.ignore(attributes.text(Attribute.IGNORE)),
        this instanceof EachTag);
  }

  /**
   * Evaluates {@code if} and then {@code key}. Returns the item's scope, or null if {@code if} is
   * false.
   */
  final @Nullable BlockContext prepare(ParsedBlock parsed, RequestState open, int item) {
    if (attributes.has(Attribute.IF)) {
      Object condition = attributes.evaluate(Attribute.IF, page());
      if (!ParsedBlock.check(parsed.place(), () -> Options.flag(condition))) {
        return null;
      }
    }
    var scope = new BlockContext(this, parsed, open, item);
    if (attributes.has(Attribute.KEY)) {
      scope.key(attributes.evaluate(Attribute.KEY, page()));
    }
    return scope;
  }

  @Override
  public final int doStartTag() throws JspException {

    ServletRequest request = page().getRequest();
    RequestState covering = Views.state(request);
    ParsedBlock parsed =
        ParsedBlock.of(
            page(), jspId, covering != null ? covering.engine() : Views.engine(request), this);
    parsedBlock = parsed;
    if (covering == null) {
      parsed.block().warn(Views.NOT_COVERED);
    } else if (parsed.page() == null) {
      parsed
          .block()
          .warn(
              new NotCached.Unsupported(
                  "EL is not being watched",
                  "Let the container run JspInitializer, or give it to the embedded server."));
    } else if (parsed.block().isOpenTo(covering)) {
      state = covering;
      runner = start(parsed, covering);
    }
    if (!advance(null)) {
      return SKIP_BODY;
    }
    if (state == null || (miss == null && count() == 1)) {
      return EVAL_BODY_INCLUDE;
    }
    body = new Body(page());
    return EVAL_BODY_BUFFERED;
  }

  @Override
  public final int doAfterBody() throws JspException {
    if (body == null) {
      return advance(null) ? EVAL_BODY_AGAIN : SKIP_BODY;
    }
    String text = body.getString();
    // Hits and holes go to the page itself. Pushing again gives the same buffer, emptied.
    page().popBody();
    try {
      return !finish(text) || advance(null) ? EVAL_BODY_AGAIN : SKIP_BODY;
    } finally {
      page().pushBody();
    }
  }

  /**
   * Ends the misses of a tag without a body, for which the container never calls {@link
   * #doAfterBody}.
   */
  @Override
  public final int doEndTag() throws JspException {
    while (miss != null && finish("")) {
      var unused = advance(null);
    }
    return EVAL_PAGE;
  }

  /** Writes hits up to the next item that needs the body, and tells whether there is one. */
  private boolean advance(@Nullable Throwable failure) throws JspException {
    while (++index < count()) {
      BlockContext scope = scopeOf(index);
      if (scope == null) {
        bypass();
      }
      List<Segment> hit = scope == null ? null : open(scope, failure);
      if (hit == null) {
        if (scope == null) {
          enter(index);
        }
        return true;
      }
      play(hit);
    }
    return false;
  }

  /** An item that renders without the cache is part of the body of the block around it. */
  private void bypass() {
    if (runner != null) {
      runner.skip();
    }
    BodyRecorder outer = BodyRecorder.current();
    if (outer != null) {
      outer.enter(requireNonNull(parsedBlock).contents(), page());
    }
  }

  private @Nullable List<Segment> open(BlockContext scope, @Nullable Throwable failure) {
    ParsedBlock parsed = requireNonNull(parsedBlock);
    Lookup lookup = requireNonNull(runner).open(scope);
    if (!(lookup instanceof BlockRender render)) {
      return ((Lookup.Hit) lookup).segments();
    } else if (failure != null) {
      return render.fail(failure);
    }
    try {
      enter(index);
      scope.begin(render.recorder());
      miss = new Miss(render, scope, attributes.policy(parsed, page()));
      if (parsed.hasComputedTerms()) {
        render.recorder().saw(BlockContext.TERMS);
      }
      return null;
    } catch (RuntimeException | Error e) {
      var unused = render.fail(e);
      throw e;
    }
  }

  /** Takes the body's output. Returns false if the body has to be evaluated again. */
  private boolean finish(String text) throws JspException {
    Miss ended = miss;
    if (ended == null) {
      play(List.of(new Segment.Text(text)));
      return true;
    }
    PageScopeRecorder scopes = requireNonNull(ended.scope().recorder()).scopes;
    scopes.reportChanges();
    List<Segment> segments = ended.render().segmentsOf(text);
    if (segments == null) {
      scopes.undoChanges();
      return false;
    }
    miss = null;

    ended.render().finish(segments, ended.policy());
    play(segments);
    return true;
  }

  private void play(List<Segment> segments) throws JspException {
    try {
      new PageSegmentWriter(page()).play(state, segments);
    } catch (IOException e) {
      throw new JspException(e);
    }
  }

  /**
   * Serves the stale entry after the body has thrown, if there is one. The body cannot run again,
   * so the error is thrown anyway if a later item has no entry.
   */
  @Override
  public final void doCatch(Throwable error) throws Throwable {
    List<Segment> stale = abandon(error);
    if (stale == null) {
      throw error;
    }
    play(stale);
    if (advance(error)) {
      throw error;
    }
  }

  @Override
  public void doFinally() {

    try {
      var unused = abandon(null);
    } catch (JspException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Cleans up after a body that did not run to its end. Returns the stale entry if one may be
   * served. Otherwise writes the body's output so far, and returns null.
   */
  private @Nullable List<Segment> abandon(@Nullable Throwable error) throws JspException {
    if (body == null && miss == null) {
      return null;
    }
    String text = body == null ? "" : body.getString();
    if (body != null) {
      body.release();
    }
    Miss failed = miss;
    body = null;
    miss = null;
    List<Segment> written = List.of(new Segment.Text(text));
    if (failed != null) {
      written = failed.render().segmentsSoFar(text);

      List<Segment> stale = failed.render().fail(error instanceof SkipPageException ? null : error);
      if (stale != null) {
        return stale;
      }
    }
    if (!text.isEmpty()) {
      play(written);
    }
    return null;
  }
}
