package dev.dollhouse.thymeleaf;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.dollhouse.internal.key.Sequences;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.engine.AbstractTemplateHandler;
import org.thymeleaf.model.AttributeValueQuotes;
import org.thymeleaf.model.IModelFactory;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.IStandaloneElementTag;
import org.thymeleaf.model.ITemplateEvent;
import org.thymeleaf.model.IText;
import org.thymeleaf.standard.expression.Each;
import org.thymeleaf.standard.expression.EachUtils;

/**
 * The {@code th:each} of a cached loop. The block runs the loop in Thymeleaf's place, so that it
 * can key every item without processing any. It must therefore lay out white space exactly as
 * Thymeleaf does.
 *
 * @param separator the white space before each item but the first
 * @param trimmed in text modes, the bodies of the first, a middle and the last of several items
 * @param canRunAttributesFirst whether {@code th:if} and the like may run for all items before any
 *     body does, so that one round trip can fetch all the entries
 */
record Loop(
    String source,
    String separator,
    List<List<ITemplateEvent>> trimmed,
    boolean canRunAttributesFirst) {
  /**
   * Matches each part of an expression that may reach shared state: a name whose member is read, a
   * bean, a class, a call without a target, the selection, {@code #ids} (a counter), and the
   * objects that lead to any variable, such as {@code #ctx}.
   */
  private static final Pattern TARGET =
      Pattern.compile(
          "(?<![\\w.#])(@\\w+|\\*\\{|#(ids|ctx|vars|root|object)\\b|\\w+(?=\\s*(\\??\\.|\\[)\\s*[^\\d\\s])|\\w+(?=\\())");

  /** An expression with a call, which may read whatever it is given. */
  private static final Pattern WITH_CALL = Pattern.compile("\\$\\{([^}]*\\([^}]*)");

  static Loop of(Markup markup, IProcessableElementTag tag, View view) {
    String source = requireNonNull(markup.each());
    List<ITemplateEvent> body = markup.body();
    boolean first = readsOnlyItem(markup.outerAttributes(), source);
    return tag.getTemplateMode().isText()
        ? new Loop(source, "", trim(body, view.raw.getModelFactory()), first)
        : new Loop(
            source, separator(tag, (IProcessableElementTag) body.get(0), view), List.of(), first);
  }

  /** Returns the loop of an {@link EnclosingLoop}, given its tag with and without the attribute. */
  static Loop enclosing(
      String source, IProcessableElementTag tag, IProcessableElementTag bare, View view) {
    return new Loop(source, separator(tag, bare, view), List.of(), true);
  }

  /**
   * Tells whether a tag's attributes use no object that the items share, such as a counter or a
   * set.
   */
  private static boolean readsOnlyItem(@Nullable IProcessableElementTag attributes, String each) {
    return attributes == null
        || attributes.getAttributeMap().values().stream()
            .allMatch(value -> usesOnly(namesIn(each), value));
  }

  /** Returns the names of the item and the status that a {@code th:each} defines. */
  static Set<String> namesIn(String each) {
    List<String> own = Splitter.on(',').trimResults().splitToList(each.replaceFirst("(?s):.*", ""));
    return new HashSet<>(own.size() > 1 ? own : List.of(own.get(0), own.get(0) + "Stat"));
  }

  /** Tells whether an expression reads members of these variables alone, and calls nothing else. */
  static boolean usesOnly(Set<String> variables, @Nullable String expression) {
    String source = String.valueOf(expression);
    return Stream.concat(
            TARGET.matcher(source).results().map(MatchResult::group),
            WITH_CALL
                .matcher(source)
                .results()
                .flatMap(call -> NodeParser.whole(call.group(1), true).variables().stream()))
        .allMatch(variables::contains);
  }

  /**
   * Returns the size that Thymeleaf gives a loop over a value with these items, which is 1 for a
   * stream.
   */
  static @Nullable Integer sizeOf(@Nullable Object iterable, List<?> items) {
    if (iterable instanceof Stream || iterable instanceof Enumeration) {
      return 1;
    }
    boolean unknown =
        iterable instanceof Iterator
            || (iterable instanceof Iterable && !(iterable instanceof Collection));
    return unknown ? null : items.size();
  }

  /** What the {@code th:each} attribute has evaluated to. */
  record Header(String variable, String status, @Nullable Object iterable) {}

  Header evaluate(View view) {
    Each each = EachUtils.parseEach(view.context, source);
    String variable = String.valueOf(each.getIterVar().execute(view.context));
    String status =
        each.hasStatusVar()
            ? String.valueOf(each.getStatusVar().execute(view.context))
            : variable + "Stat";
    ExpressionRecorder outer = view.outer();
    return new Header(
        variable,
        status,
        outer == null
            ? each.getIterable().execute(view.context)
            : outer.evaluate(each.getIterable(), Use.ITERATED));
  }

  /** Returns a scope for each item, given what was just {@linkplain #evaluate evaluated}. */
  List<BlockContext> items(
      Header header, @Nullable EnclosingLoop enclosing, ParsedBlock parsedBlock, View view) {
    ExpressionRecorder outer = view.outer();
    List<@Nullable Object> values = Sequences.itemsOf(header.iterable());
    var items =
        new Items(
            this,
            enclosing,
            header.variable(),
            header.status(),
            values,
            outer == null ? null : outer.items(),
            sizeOf(header.iterable(), values),
            new HashSet<>());
    List<BlockContext> scopes = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      scopes.add(new BlockContext(parsedBlock, view, items, i));
    }
    return scopes;
  }

  /**
   * One run of a loop.
   *
   * @param enclosing null if the loop is on the block's own element
   * @param read the same items as a read of the block around the loop, if there is one
   * @param defined what attributes such as {@code th:with} define for each item
   */
  record Items(
      Loop loop,
      @Nullable EnclosingLoop enclosing,
      String variable,
      String status,
      List<@Nullable Object> values,
      @Nullable Result read,
      @Nullable Integer size,
      Set<Input> defined) {
    /** Returns the names that the block's own element defines by looping. */
    Set<String> names() {
      if (enclosing != null) {
        return Set.of();
      }
      return variable.equals(status) ? Set.of(variable) : Set.of(variable, status);
    }
  }

  /** Returns the index of an item's body in {@code trimmed}, or -1 for the untrimmed body. */
  int variant(int index, int count) {
    return trimmed.isEmpty() || count == 1 ? -1 : index == 0 ? 0 : index < count - 1 ? 1 : 2;
  }

  /**
   * Returns the white space between items. In markup modes, Thymeleaf repeats the white space
   * before the element, but only for some element names.
   */
  private static String separator(
      IProcessableElementTag tag, IProcessableElementTag bare, View view) {
    var th = new StandardMarkup(view.raw.getConfiguration());
    // To give <li/> a body, Thymeleaf emits it again as <li></li>, with nothing before it.
    boolean emittedAgain =
        (tag instanceof IStandaloneElementTag && th.hasAny(tag, "insert", "include"))
            || view.raw.getElementStack().stream()
                    .filter(each -> Rewrites.isSameElement(each, tag))
                    .count()
                > 1;
    ITemplateEvent before = emittedAgain ? null : view.templates.eventBefore(tag, view.raw);
    if (!(before instanceof IText space) || !space.getText().isBlank()) {
      return "";
    }
    // Thymeleaf's list of those names is private. So have it loop twice over an empty element with
    // this name, and count the texts that it writes.
    Map<String, String> twiceHidden =
        Map.of(th.name("each"), "probe : ${#numbers.sequence(1, 2)}", th.name("if"), "false");
    var counter =
        new AbstractTemplateHandler() {
          int texts;

          @Override
          public void handleText(IText text) {
            texts++;
          }
        };
    var processor = new EventProcessor(view.raw, counter);
    space.accept(processor);
    view.raw
        .getModelFactory()
        .createStandaloneElementTag(
            bare.getElementCompleteName(), twiceHidden, AttributeValueQuotes.DOUBLE, false, true)
        .accept(processor);
    return counter.texts > 1 ? space.getText() : "";
  }

  /**
   * In text, Thymeleaf drops the line break after the opening tag and the indent of the closing
   * one.
   */
  private static List<List<ITemplateEvent>> trim(List<ITemplateEvent> body, IModelFactory factory) {
    int last = body.size() - 2;
    if (last < 1
        || !(body.get(1) instanceof IText head)
        || !(body.get(last) instanceof IText tail)) {
      return List.of();
    }
    int from = head.getText().indexOf('\n') + 1;
    int to = tail.getText().lastIndexOf('\n') + 1;
    if (from == 0
        || to == 0
        || !head.getText().substring(0, from).isBlank()
        || !tail.getText().substring(to).isBlank()) {
      return List.of();
    }
    List<List<ITemplateEvent>> variants = new ArrayList<>();
    for (int variant = 0; variant < 3; variant++) {
      List<ITemplateEvent> events = new ArrayList<>(body);
      if (variant < 2) {
        events.set(last, factory.createText(tail.getText().substring(0, to)));
      }
      if (variant > 0) {
        events.set(1, factory.createText(((IText) events.get(1)).getText().substring(from)));
      }
      variants.add(events);
    }
    return variants;
  }
}
