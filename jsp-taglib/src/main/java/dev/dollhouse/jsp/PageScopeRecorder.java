package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.LoopStatus;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.store.Input;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.tagext.JspFragment;
import jakarta.servlet.jsp.tagext.SimpleTagSupport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Watches the page scopes that one render of a body can reach, and reports what it reads and sets.
 */
final class PageScopeRecorder {
  final RenderRecorder reads;

  private final BlockContext use;
  private final ParsedBlock site;
  private final PageContext page;
  private final List<PageScope> scopes = new ArrayList<>(1);
  private @Nullable SimpleTagSupport tagFile;

  /** The variable recorded last, which a body usually reads several times in a row. */
  private @Nullable String lastName;

  private @Nullable Object lastValue;

  PageScopeRecorder(BlockContext use, ParsedBlock site, PageContext page, RenderRecorder reads) {
    this.use = use;
    this.site = site;
    this.page = page;
    this.reads = reads;
  }

  /** Starts watching, and records what the body can read without being seen. */
  void begin(BlockTag tag) {
    CompiledPage compiled = requireNonNull(site.page());
    watch(page, compiled);
    if (site.holdsJava()) {
      BlockContext.readUnseen(reads, "scriptlet");
    }
    if (compiled.isTagFile()) {
      tagFile = EnclosingTags.tagFile(tag, compiled.type());
      if (tagFile != null) {
        tagFile.setJspBody(new WatchedBody(EnclosingTags.bodyOf(tagFile), this::watchPassedIn));
      }
      if (compiled.takesFragments()) {
        watchPassedIn();
      }
    }
  }

  boolean isInTagFile() {
    return tagFile != null;
  }

  /** Returns a page scope as it stood when it was first watched, or null if it is not. */
  @Nullable PageScope scopeOf(JspContext context) {
    for (int i = 0; i < scopes.size(); i++) {
      if (scopes.get(i).context == context) {
        return scopes.get(i);
      }
    }
    return null;
  }

  private void watch(JspContext context, CompiledPage compiled) {
    var scope = new PageScope(context);
    scopes.add(scope);
    if (compiled.reach() != CompiledPage.Reach.NOTHING) {
      reads.saw(BlockContext.TAG_STATE);
    }
    if (compiled.reach() == CompiledPage.Reach.EVERYTHING || compiled.removes()) {
      reads.saw(BlockContext.NAMES);
    }
    if (compiled.reach() == CompiledPage.Reach.EVERYTHING) {
      scope.before().forEach((name, value) -> readWhole(context, name, value));
    }
  }

  void watchPassedIn() {
    reads.saw(BlockContext.PASSED_IN);
    for (JspFragment fragment : use.passedIn()) {
      if (scopeOf(fragment.getJspContext()) == null) {
        watch(
            fragment.getJspContext(), requireNonNull(site.sources()).compiled(fragment.getClass()));
      }
    }
  }

  /** Records a read of a page attribute, and returns what to give the body. */
  @CanIgnoreReturnValue
  @Nullable Object read(JspContext context, String name) {
    Object value = context.getAttribute(name);
    if (value == lastValue && context == page && name.equals(lastName)) {
      return value;
    }
    PageScope scope = scopeOf(context);
    if (scope == null || scope.isNew(name, value)) {
      reads.shows(value);
    } else {
      Input input = use.inputOf(context, name);
      LoopStatus status = Statuses.of(value);
      if (status != null) {
        return Statuses.like(requireNonNull(value), status.reportingTo(reads, input.name()));
      }
      reads.read(input, scope.before().get(name));
    }
    lastName = context == page ? name : null;
    lastValue = value;
    return value;
  }

  /** Records a read of a name by someone who could use any of its value. */
  void readWhole(JspContext context, String name, @Nullable Object value) {
    if (!(value instanceof JspFragment) && !name.equals(SpringTags.SELECT)) {
      Statuses.readWhole(Statuses.of(read(context, name)));
    }
  }

  /** Reports the variables that the body left changed. */
  void reportChanges() {
    // Setting a variable to null removes it from every scope, which shows even if it was absent.
    for (String name : reads.removedAttributes()) {
      if (!name.contains(".") && page.getAttribute(name) == null) {
        reads.assign(Input.variable(name), null);
      }
    }
    for (int i = 0; i < scopes.size(); i++) {
      PageScope scope = scopes.get(i);
      if (scope.changedEscaping()) {
        reads.refuse(
            "it holds spring:htmlEscape, which a hit would not run. Put that before the block.");
      }
      Map<String, @Nullable Object> changes = scope.changes();
      if (!changes.isEmpty()) {
        changes.forEach((name, value) -> reportChange(scope, name, value));
      }
    }
  }

  private void reportChange(PageScope scope, String name, @Nullable Object value) {
    if (scope.context == page) {
      reads.assign(Input.variable(name), value);
    } else {
      reads.refuse(
          "the body passed to it sets `"
              + name
              + "`, which a hit would not. Set it before the tag.");
    }
  }

  void undoChanges() {
    scopes.forEach(PageScope::undo);
  }

  void end() {
    scopes.forEach(PageScope::release);
    if (tagFile != null && EnclosingTags.bodyOf(tagFile) instanceof WatchedBody watched) {
      tagFile.setJspBody(watched.body());
    }
  }
}
