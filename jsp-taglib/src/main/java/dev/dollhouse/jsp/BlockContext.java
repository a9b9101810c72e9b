package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.dollhouse.CacheKeyed;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.block.Scope;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.read.Source;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import dev.dollhouse.internal.web.PageViews;
import jakarta.el.ELContext;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.tagext.JspFragment;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Scope} through which the engine reads a JSP block's variables. There is one for each
 * run of the tag, or for each item of its loop.
 *
 * <p>A variable is a page attribute. Request, session and application attributes are other kinds of
 * input. In a tag file, a caller's variable has a suffix: {@code p@0} is {@code p} in the page
 * scope of the first fragment that was passed in.
 *
 * <p>During a miss, {@link #read} gives each variable as it was when the block began, whatever the
 * body has set since.
 */
final class BlockContext implements Scope {
  static final Input PASSED_IN = new Input(Kind.VIEW, "jsp:doBody");
  static final Input TAG_STATE = new Input(Kind.VIEW, "tag state");
  static final Input NAMES = new Input(Kind.VIEW, "page variables");
  static final Input TERMS = new Input(Kind.VIEW, "tags and until");
  private static final Input SPRING_STATE = new Input(Kind.VIEW, "Spring's locale and escaping");

  final RequestState state;
  final PageContext page;

  private final int index;
  private final BlockTag tag;
  private final ParsedBlock parsedBlock;
  private List<@Nullable Object> key = List.of();
  private @Nullable List<JspFragment> passedIn;
  private @Nullable BodyRecorder recorder;

  /**
   * Spring's locale and escaping before the first of its tags in the body, which may change them.
   */
  private @Nullable Object springBefore;

  BlockContext(BlockTag tag, ParsedBlock parsedBlock, RequestState state, int index) {
    this.tag = tag;
    this.parsedBlock = parsedBlock;
    this.state = state;
    this.page = tag.page();
    this.index = index;
  }

  /** Returns the page context of the block that an operation is applied for. */
  static PageContext pageOf(Source source) {
    return ((BlockContext) source.view()).page;
  }

  static ELContext elContextOf(Source source) {
    return pageOf(source).getELContext();
  }

  void key(@Nullable Object value) {
    key =
        value instanceof List<?> parts && Shapes.isJdk(value.getClass())
            ? new ArrayList<>(parts)
            : Collections.singletonList(value);
  }

  /** Starts watching a render of the body. */
  void begin(RenderRecorder render) {
    recorder = new BodyRecorder(this, parsedBlock, render);
    recorder.begin(requireNonNull(parsedBlock.page()), parsedBlock.contents());
  }

  /** Returns the recorder of the body's render, or null if no render has begun. */
  @Nullable BodyRecorder recorder() {
    return recorder;
  }

  /** Returns the name of the variable that holds the loop's item, or null if there is no loop. */
  @Nullable String itemName() {
    return tag.variable();
  }

  List<JspFragment> passedIn() {
    if (passedIn == null) {
      passedIn = EnclosingTags.passedIn(tag, page);
    }
    return passedIn;
  }

  /**
   * Returns the suffix, such as {@code @0}, for the variables of a page scope that existed before
   * the block.
   */
  String suffixOf(JspContext context) {
    return context == page
        ? ""
        : ""
            + Input.OF_CALLER
            + passedIn().stream().map(JspFragment::getJspContext).toList().indexOf(context);
  }

  /**
   * Returns the page scope that a variable belongs to, or null if no such fragment was passed in.
   */
  private @Nullable JspContext contextOf(Input variable) {
    int at = variable.name().indexOf(Input.OF_CALLER);
    if (at < 0) {
      return page;
    }
    Integer number = Ints.tryParse(variable.name().substring(at + 1));
    return number == null || number >= passedIn().size()
        ? null
        : passedIn().get(number).getJspContext();
  }

  private @Nullable PageScope watched(@Nullable JspContext context) {
    return recorder == null || context == null ? null : recorder.scopes.scopeOf(context);
  }

  @Override
  public @Nullable Object read(Input input) {
    if (input.kind() == Kind.VARIABLE) {
      return variable(input);
    } else if (input.equals(PASSED_IN)) {
      return passedIn().stream().map(this::keyable).toList();
    } else if (input.equals(TERMS)) {
      return tag.attributes.computedTerms(parsedBlock);
    } else if (input.equals(SPRING_STATE)) {
      return springBefore != null ? springBefore : springNow();
    }
    return input.equals(NAMES) ? names() : tagState();
  }

  private @Nullable Object variable(Input input) {
    if (tag.defines(input.name())) {
      return tag.itemVariable(input.name(), index);
    }
    JspContext context = contextOf(input);
    if (context == null) {
      return null;
    }
    PageScope scope = watched(context);
    String name = context == page ? input.name() : input.variable();
    return scope != null ? scope.before.get(name) : context.getAttribute(name);
  }

  /** Returns the block's own page scope and, in a tag file, those of its callers. */
  private List<JspContext> contexts() {
    return requireNonNull(parsedBlock.page()).isTagFile
        ? Lists.asList(
            page, passedIn().stream().map(JspFragment::getJspContext).toArray(JspContext[]::new))
        : List.of(page);
  }

  private Map<String, Object> variables(JspContext context) {
    PageScope scope = watched(context);
    return scope != null ? scope.before : PageScope.variables(context);
  }

  private Object names() {
    return contexts().stream()
        .map(
            each ->
                variables(each).keySet().stream()
                    .filter(name -> !tag.defines(name))
                    .sorted()
                    .toList())
        .toList();
  }

  /**
   * Returns the state that tags in the body can get without EL: the formatting tags around the
   * block, and the page attributes with dotted names, in which tag libraries keep their settings.
   */
  private Object tagState() {
    List<@Nullable Object> settings = EnclosingTags.formatting(tag);
    for (JspContext context : contexts()) {
      settings.add(null);
      Map<String, @Nullable Object> dotted = new TreeMap<>();
      variables(context)
          .forEach(
              (name, value) -> {
                if (name.indexOf('.') >= 0) {
                  dotted.put(
                      name, name.equals(SpringTags.SELECT) ? SpringTags.selected(value) : value);
                }
              });
      dotted.forEach((name, value) -> settings.add(Arrays.asList(name, keyable(value))));
    }
    // Most blocks have none, and text is keyed faster than a list.
    return Iterables.all(settings, Objects::isNull) ? "" : settings;
  }

  /** Returns the input that Spring's tags depend on, and notes its value for the key. */
  Input springState() {
    springBefore = springBefore != null ? springBefore : state.unwatched(this::springNow);
    return SPRING_STATE;
  }

  private Object springNow() {
    return contexts().stream()
        .map(
            each ->
                Arrays.asList(
                    SpringTags.escaping(each), SpringMessages.regionOf((PageContext) each)))
        .toList();
  }

  @Override
  public @Nullable Object keyable(@Nullable Object value) {
    if (value == null || value instanceof String || value instanceof CacheKeyed) {
      return value;
    } else if (Bundles.isContext(value)) {
      // Spring's context asks the request for the locale. The key holds that locale anyway, so the
      // question is not recorded.
      return state.unwatched(() -> Bundles.key(value));
    }
    return value instanceof JspFragment fragment
        ? EnclosingTags.identify(fragment, requireNonNull(parsedBlock.sources()))
        : EnclosingTags.keyable(value);
  }

  @Override
  public @Nullable Result local(Input variable) {
    return recorder == null ? null : recorder.scopes.local(variable);
  }

  @Override
  public boolean definedInside(Input input, @Nullable Object value) {
    if (input.kind() != Kind.VARIABLE) {
      return false;
    }
    PageScope scope = watched(contextOf(input));
    return scope == null
        ? PageScopeRecorder.isInside(input)
        : scope.before.get(scope.context == page ? input.name() : input.variable()) != value;
  }

  @Override
  public @Nullable Input adopt(Scope inner, Input input) {
    if (!(inner instanceof BlockContext block)) {
      return Scope.super.adopt(inner, input);
    } else if (input.equals(SPRING_STATE)) {
      return springState();
    } else if (input.kind() != Kind.VARIABLE) {
      // An inner block's other inputs are decided by this block's own body, or by the fragments
      // passed to it.
      return input.equals(TAG_STATE) || (input.equals(NAMES) && watched(block.page) != null)
          ? input
          : null;
    }
    JspContext context = block.contextOf(input);
    return context == null
        ? null
        : requireNonNull(recorder)
            .scopes
            .inputOf(context, context == block.page ? input.name() : input.variable());
  }

  @Override
  public boolean explains(Input input) {
    return recorder != null && recorder.explains(input);
  }

  @Override
  public @Nullable Object handOut(Result attribute) {
    return recorder == null ? attribute.value() : Bundles.watch(recorder, attribute);
  }

  @Override
  public boolean isLocal(Input input) {
    return input.kind().isOfView();
  }

  @Override
  public boolean isOfItem(Input input) {
    return input.kind() == Kind.VARIABLE && tag.defines(input.name());
  }

  /** The variables stay until the loop enters another item, or ends. */
  @Override
  public void enter() {
    tag.enterUnlessThere(index);
  }

  @Override
  public List<@Nullable Object> key() {
    return key;
  }

  @Override
  public String nameOfKey(int part) {
    String position = Scope.super.nameOfKey(part);
    return parsedBlock.keyParts().size() == key.size()
        ? parsedBlock.keyParts().get(part).name(position)
        : position;
  }

  @Override
  public void includes(String path, RenderRecorder render) {
    if (recorder == null || render.isInRepeatedCall()) {
      requireNonNull(parsedBlock.sources()).include(path, render);
    } else {
      recorder.include(path);
    }
  }

  @Override
  public String digestOf(String template) {
    return requireNonNull(parsedBlock.sources()).digestOfInclude(template);
  }

  @Override
  public void tellPageOf(Set<String> templates) {
    PageViews views = templates.isEmpty() ? null : PageViews.current();
    if (views != null) {
      var files = new PageFiles(requireNonNull(parsedBlock.sources()));
      templates.stream().sorted().forEach(path -> files.report(path, views));
    }
  }

  @Override
  public Writer writer() {
    return page.getOut();
  }

  @Override
  public Object variables() {
    return page;
  }

  /** The pages of one application have the same resolvers and the same files. */
  @Override
  public Object templates() {
    return requireNonNull(parsedBlock.sources());
  }

  @Override
  public Object holes() {
    return PageSegmentWriter.class;
  }
}
