package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.engine.BlockSpec;
import dev.dollhouse.engine.Capture;
import dev.dollhouse.engine.Engine;
import dev.dollhouse.engine.Lookup;
import dev.dollhouse.engine.Options;
import dev.dollhouse.engine.Policy;
import dev.dollhouse.engine.Visit;
import dev.dollhouse.key.Key;
import dev.dollhouse.servlet.Views;
import dev.dollhouse.store.Segment;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.jsp.JspException;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.SkipPageException;
import jakarta.servlet.jsp.tagext.BodyTagSupport;
import jakarta.servlet.jsp.tagext.JspIdConsumer;
import jakarta.servlet.jsp.tagext.TryCatchFinally;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code cache:fragment} and {@code cache:each} share: the attributes, and a run through the
 * items in which hits are written and the body is evaluated once for each miss. A fragment is a run
 * of one item.
 *
 * <p>The container never pools a {@link JspIdConsumer}, so an instance serves one meeting.
 */
public abstract sealed class BlockTag extends BodyTagSupport
    implements TryCatchFinally, JspIdConsumer permits FragmentTag, EachTag {
  final Attributes attributes = new Attributes();
  private String jspId = "";
  private @Nullable Site site;
  private @Nullable Visit visit;
  private @Nullable Body body;
  private @Nullable Miss miss;
  private int index = -1;

  private record Miss(Capture capture, PageUse use, Policy policy) {}

  @Override
  public void setJspId(String id) {
    jspId = id;
  }

  /** The container calls this before it evaluates the attributes. */
  @Override
  public final void setPageContext(PageContext page) {
    super.setPageContext(page);
    Visit current = Visit.current();
    if (current != null) {
      current.onNamed(attributes::named);
    }
  }

  public final void setTtl(@Nullable Object value) {
    attributes.set("ttl", value);
  }

  public final void setKey(@Nullable Object value) {
    attributes.set("key", value);
  }

  public final void setVary(String value) {
    attributes.set("vary", value);
  }

  public final void setIgnore(String value) {
    attributes.set("ignore", value);
  }

  public final void setTags(@Nullable Object value) {
    attributes.set("tags", value);
  }

  public final void setIf(@Nullable Object value) {
    attributes.set("if", value);
  }

  public final void setUntil(@Nullable Object value) {
    attributes.set("until", value);
  }

  public final void setStale(@Nullable Object value) {
    attributes.set("stale", value);
  }

  public final void setName(String value) {
    attributes.set("name", value);
  }

  /** Prepares the items, given the visit if it may use the cache. */
  abstract void start(Site at, @Nullable Visit open);

  /** Returns the use of an item, or null if it renders without the cache. */
  abstract @Nullable PageUse use(int item);

  /** Returns an item's segments if they are already known. */
  @Nullable List<Segment> take(PageUse use) {
    return null;
  }

  /** Hears what was played for an item that used the cache. */
  void played(List<Segment> segments, boolean rendered) {}

  /** Sets the variables that the body of an item sees. */
  void enter(int item) {}

  abstract int count();

  /** Tells whether the tag gives a variable its own value for each item. */
  boolean defines(String name) {
    return false;
  }

  @Nullable Object itemVariable(String name, int item) {
    return null;
  }

  final PageContext page() {
    return pageContext;
  }

  final List<String> namesInKey() {
    return attributes.namesIn("key");
  }

  final BlockSpec spec(String place, Key source, Engine engine) {
    return new BlockSpec(
        place,
        attributes.has("name") ? Options.name(attributes.text("name")) : place,
        source,
        Options.vary(attributes.text("vary"), engine.settings().parts().keySet()),
        Options.ignore(attributes.text("ignore")),
        this instanceof EachTag);
  }

  /** Evaluates {@code if} and then {@code key}. */
  final @Nullable PageUse prepare(Site at, Visit open, int item) {
    if (attributes.has("if")) {
      Object condition = attributes.evaluate("if", pageContext, null);
      if (!Site.check(at.place(), () -> Options.flag(condition))) {
        return null;
      }
    }
    var use = new PageUse(this, at, open, item);
    if (attributes.has("key")) {
      use.key(attributes.evaluate("key", pageContext, open));
    }
    return use;
  }

  @Override
  public final int doStartTag() throws JspException {
    Visit current = Visit.current();
    if (current != null) {
      current.onNamed(null);
    }
    ServletRequest request = pageContext.getRequest();
    Visit covering = Views.visit(request);
    Site at =
        Site.of(
            pageContext, jspId, covering != null ? covering.engine() : Views.engine(request), this);
    site = at;
    if (covering == null) {
      at.block().warn(Views.NOT_COVERED);
    } else if (at.page() == null) {
      at.block()
          .warn(
              "EL is not being watched. Let the container run JspInitializer, or give it to the embedded server.");
    } else if (at.block().isOpenTo(covering)) {
      visit = covering;
    }
    start(at, visit);
    if (!advance(null)) {
      return SKIP_BODY;
    }
    if (visit == null || (miss == null && count() == 1)) {
      return EVAL_BODY_INCLUDE;
    }
    body = new Body(pageContext);
    return EVAL_BODY_BUFFERED;
  }

  @Override
  public final int doAfterBody() throws JspException {
    if (body == null) {
      return advance(null) ? EVAL_BODY_AGAIN : SKIP_BODY;
    }
    String text = body.getString();
    // Hits and holes go to the page itself. Pushing again gives the same buffer, emptied.
    pageContext.popBody();
    try {
      return !finish(text) || advance(null) ? EVAL_BODY_AGAIN : SKIP_BODY;
    } finally {
      pageContext.pushBody();
    }
  }

  /** A tag without a body is never asked to evaluate one. */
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
      PageUse use = use(index);
      List<Segment> hit = use == null ? null : take(use);
      if (use != null && hit == null) {
        enter(index);
        hit = open(use, failure);
      }
      if (hit == null) {
        enter(index);
        return true;
      }
      play(hit, false);
    }
    return false;
  }

  private @Nullable List<Segment> open(PageUse use, @Nullable Throwable failure) {
    Site at = requireNonNull(site);
    Lookup lookup = at.block().open(use.visit, use);
    if (!(lookup instanceof Capture capture)) {
      return ((Lookup.Hit) lookup).segments();
    } else if (failure != null) {
      return capture.fail(failure);
    }
    try {
      use.begin(capture.reads());
      miss = new Miss(capture, use, attributes.policy(at, pageContext, use));
      return null;
    } catch (RuntimeException | Error e) {
      use.end();
      var unused = capture.fail(e);
      throw e;
    }
  }

  /** Takes the body's output. Returns false if the body has to be evaluated again. */
  private boolean finish(String text) throws JspException {
    Miss ended = miss;
    if (ended == null) {
      play(List.of(new Segment.Text(text)), false);
      return true;
    }
    ended.use().reportChanges();
    List<Segment> segments = ended.capture().segmentsOf(text);
    if (segments == null) {
      ended.use().undoChanges();
      return false;
    }
    miss = null;
    ended.use().end();
    ended.capture().finish(segments, ended.policy());
    play(segments, true);
    return true;
  }

  private void play(List<Segment> segments, boolean rendered) throws JspException {
    try {
      new PageStage(pageContext).play(visit, segments);
    } catch (IOException e) {
      throw new JspException(e);
    }
    played(segments, rendered);
  }

  /**
   * Serves the stale entry if there is one. The body cannot be entered again, so the items after it
   * need an entry too.
   */
  @Override
  public final void doCatch(Throwable error) throws Throwable {
    List<Segment> stale = abandon(error);
    if (stale == null) {
      throw error;
    }
    play(stale, false);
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
   * Ends a body that did not run to its end, writing what it had written unless a stale entry
   * stands in.
   */
  private @Nullable List<Segment> abandon(@Nullable Throwable error) throws JspException {
    String text = body == null ? "" : body.getString();
    if (body != null) {
      body.release();
    }
    Miss failed = miss;
    body = null;
    miss = null;
    List<Segment> written = List.of(new Segment.Text(text));
    if (failed != null) {
      written = failed.capture().segmentsSoFar(text);
      failed.use().end();
      List<Segment> stale =
          failed.capture().fail(error instanceof SkipPageException ? null : error);
      if (stale != null) {
        return stale;
      }
    }
    if (!text.isEmpty()) {
      play(written, true);
    }
    return null;
  }
}
