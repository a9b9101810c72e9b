package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.dollhouse.CacheKeyed;
import dev.dollhouse.internal.block.LoopStatus;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.block.Scope;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import jakarta.servlet.jsp.JspContext;
import jakarta.servlet.jsp.PageContext;
import jakarta.servlet.jsp.tagext.JspFragment;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One use of a block: the tag once, or one item of its loop.
 *
 * <p>A variable is a page attribute; the wider scopes are the request's own inputs. In a tag file,
 * {@code p@1} is {@code p} in the page scope of the first fragment that was passed in. During a
 * miss every variable reads as it stood when the block began.
 */
final class BlockContext implements Scope {
  static final Input PASSED_IN = new Input(Kind.VIEW, "jsp:doBody");
  static final Input TAG_STATE = new Input(Kind.VIEW, "tag state");
  static final Input NAMES = new Input(Kind.VIEW, "page variables");
  private static final String UNSEEN = Input.OF_CALLER + "unseen";
  private static final Unseen OPAQUE = new Unseen();

  final RequestState state;
  final int index;
  private final BlockTag tag;
  private final ParsedBlock site;
  private final PageContext page;
  private List<@Nullable Object> key = List.of();
  private @Nullable List<JspFragment> passedIn;
  private @Nullable PageScopeRecorder watch;

  /** Stands for what Java in a page, or a bean that is found by name, may have used. */
  private static final class Unseen {}

  BlockContext(BlockTag tag, ParsedBlock site, RequestState state, int index) {
    this.tag = tag;
    this.site = site;
    this.state = state;
    this.page = tag.page();
    this.index = index;
  }

  void key(@Nullable Object value) {
    key =
        value instanceof List<?> parts && Shapes.isJdk(value.getClass())
            ? new ArrayList<>(parts)
            : Collections.singletonList(value);
  }

  /** Starts watching a render of the body. */
  void begin(RenderRecorder reads) {
    watch = new PageScopeRecorder(this, site, page, reads);
    watch.begin(tag);
  }

  PageScopeRecorder watch() {
    return requireNonNull(watch);
  }

  /** Stops watching. Variables still read as they stood, for the key that is made next. */
  void end() {
    watch().end();
  }

  /** Records a read of something that cannot be seen into. */
  static void readUnseen(RenderRecorder reads, String name) {
    reads.read(Input.variable(name + UNSEEN), OPAQUE);
  }

  List<JspFragment> passedIn() {
    if (passedIn == null) {
      passedIn = EnclosingTags.passedIn(tag, page);
    }
    return passedIn;
  }

  Input inputOf(JspContext context, String name) {
    if (context == page) {
      return Input.variable(name);
    }
    int number = passedIn().stream().map(JspFragment::getJspContext).toList().indexOf(context);
    return Input.variable(name + Input.OF_CALLER + number);
  }

  /** Returns the page scope that a variable is in, or null if there is none such. */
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

  private Map<String, Object> variables(JspContext context) {
    PageScope scope = watch == null ? null : watch.scopeOf(context);
    return scope != null ? scope.before() : PageScope.variables(context);
  }

  @Override
  public @Nullable Object read(Input input) {
    return switch (input.kind()) {
      case VARIABLE -> variable(input);
      case STATUS -> {
        Object value = variable(input.holder());
        LoopStatus status = Statuses.of(value);
        yield status == null ? value : status.read(input);
      }
      default ->
          input.equals(PASSED_IN)
              ? passedIn().stream()
                  .map(each -> EnclosingTags.identify(each, requireNonNull(site.sources())))
                  .toList()
              : state(input);
    };
  }

  private @Nullable Object variable(Input input) {
    if (tag.defines(input.name())) {
      return tag.itemVariable(input.name(), index);
    }
    JspContext context = contextOf(input);
    if (context == null) {
      return input.name().endsWith(UNSEEN) ? OPAQUE : null;
    }
    PageScope scope = watch == null ? null : watch.scopeOf(context);
    String name = context == page ? input.name() : input.variable();
    return scope != null ? scope.before().get(name) : context.getAttribute(name);
  }

  /** Returns the names, or the dotted attributes and formatting tags, that other tags can see. */
  private Object state(Input input) {
    List<@Nullable Object> state =
        new ArrayList<>(input.equals(NAMES) ? List.of() : EnclosingTags.formatting(tag));
    boolean inTagFile = requireNonNull(site.page()).isTagFile();
    Stream<JspContext> callers =
        inTagFile ? passedIn().stream().map(JspFragment::getJspContext) : Stream.empty();
    for (JspContext context : Stream.concat(Stream.of(page), callers).toList()) {
      state.add(input.equals(NAMES) ? null : SpringTags.escaping(context));
      new TreeMap<>(variables(context))
          .forEach(
              (name, value) -> {
                if (input.equals(NAMES) ? !tag.defines(name) : name.contains(".")) {
                  Object held = name.equals(SpringTags.SELECT) ? SpringTags.selected(value) : value;
                  state.add(input.equals(NAMES) ? name : Arrays.asList(name, keyable(held)));
                }
              });
    }
    return state;
  }

  @Override
  public @Nullable Object keyable(@Nullable Object value) {
    if (value == null || value instanceof String || value instanceof CacheKeyed) {
      return value;
    }
    return value instanceof JspFragment fragment
        ? EnclosingTags.identify(fragment, requireNonNull(site.sources()))
        : EnclosingTags.keyable(value);
  }

  @Override
  public boolean definedInside(Input input, @Nullable Object value) {
    JspContext context = watch == null || input.kind() != Kind.VARIABLE ? null : contextOf(input);
    PageScope scope = context == null ? null : watch().scopeOf(context);
    return scope != null && scope.isNew(input.variable(), value);
  }

  @Override
  public @Nullable Input adopt(Scope inner, Input input) {
    if (!(inner instanceof BlockContext use)) {
      return Scope.super.adopt(inner, input);
    } else if (input.equals(PASSED_IN) && watch().isInTagFile()) {
      watch().watchPassedIn();
      return input;
    }
    // Java inside an inner block is inside this one too, which has its own say about it.
    JspContext context = input.kind() == Kind.VIEW ? use.page : use.contextOf(input.holder());
    if (context == null) {
      return input.name().endsWith(UNSEEN) && !input.variable().equals("scriptlet") ? input : null;
    } else if (watch().scopeOf(context) == null || input.equals(PASSED_IN)) {
      return null;
    } else if (input.kind() == Kind.VIEW) {
      return input;
    }
    String holder = inputOf(context, input.variable()).name();
    return new Input(input.kind(), holder + input.name().substring(input.holder().name().length()));
  }

  @Override
  public boolean isLocal(Input input) {
    return input.kind().isOfView() && !input.name().endsWith(UNSEEN);
  }

  @Override
  public boolean isOfItem(Input input) {
    return input.kind().isOfView() && tag.defines(input.holder().name());
  }

  @Override
  public List<@Nullable Object> key() {
    return key;
  }

  @Override
  public void readKey(RenderRecorder reads) {
    for (String name : tag.namesInKey()) {
      reads.read(Input.variable(name), variable(Input.variable(name)));
      readUnseen(reads, name);
      for (Kind kind :
          List.of(Kind.ATTRIBUTE, Kind.SESSION_ATTRIBUTE, Kind.APPLICATION_ATTRIBUTE)) {
        var input = new Input(kind, name);
        reads.read(input, state.unwatched(() -> state.value(input)));
      }
    }
  }

  @Override
  public void includes(String path, RenderRecorder reads) {
    requireNonNull(site.sources()).include(path, reads);
  }

  @Override
  public String digestOf(String template) {
    return requireNonNull(site.sources()).digestOfInclude(template);
  }

  @Override
  public Writer writer() {
    return page.getOut();
  }

  @Override
  public Object variables() {
    return page;
  }

  @Override
  public Object templates() {
    return PageSegmentWriter.class;
  }

  @Override
  public Object holes() {
    return PageSegmentWriter.class;
  }
}
