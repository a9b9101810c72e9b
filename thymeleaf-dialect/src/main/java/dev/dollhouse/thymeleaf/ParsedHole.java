package dev.dollhouse.thymeleaf;

import com.google.common.base.Strings;
import com.google.common.collect.ForwardingMap;
import dev.dollhouse.internal.read.Result;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.PlainValues;
import dev.dollhouse.internal.store.Segment;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.context.ILazyContextVariable;
import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.engine.AttributeDefinition;
import org.thymeleaf.engine.AttributeName;
import org.thymeleaf.engine.TemplateData;
import org.thymeleaf.inline.IInliner;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IModelFactory;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.IStandaloneElementTag;
import org.thymeleaf.model.ITemplateEvent;
import org.thymeleaf.standard.processor.StandardSwitchTagProcessor;

/**
 * A hole's element, taken apart.
 *
 * @param arguments a tag with the hole's {@code th:with}, which runs as part of the enclosing block
 * @param body the element without its {@code th:with}, which renders on every request
 */
record ParsedHole(
    String reference,
    Place place,
    TemplateData template,
    @Nullable IInliner inliner,
    @Nullable IStandaloneElementTag arguments,
    List<ITemplateEvent> body) {

  static ParsedHole of(
      String reference,
      IModel model,
      String prefix,
      TemplateData template,
      @Nullable IInliner inliner,
      ITemplateContext context) {
    var tag = (IProcessableElementTag) model.get(0);
    Place place = Place.of(tag, context);
    IModelFactory factory = context.getConfiguration().getModelFactory(model.getTemplateMode());
    var th = new StandardMarkup(context.getConfiguration());
    boolean ownElement = Markup.isElement(tag, prefix, HoleProcessors.NAME);
    IAttribute with = th.attribute(tag, "with");
    if (with != null && th.hasAny(tag, "each")) {
      throw place.mistake(
          "th:with gives a hole its arguments before it loops. Put th:each on an element around the hole or inside it.");
    }
    IProcessableElementTag bare = tag;
    for (IAttribute attribute : tag.getAllAttributes()) {
      AttributeDefinition definition = attribute.getAttributeDefinition();
      AttributeName name = definition.getAttributeName();
      boolean ours = prefix.equals(name.getPrefix());
      if (ours
          ? !name.getAttributeName().equals(HoleProcessors.NAME)
              || !Strings.isNullOrEmpty(attribute.getValue())
          : ownElement && !definition.hasAssociatedProcessors()) {
        throw place.mistake(
            "a hole takes no "
                + attribute.getAttributeCompleteName()
                + "=\"…\". Give it arguments with th:with=\"id=${product.id}\".");
      }
      bare = ours || attribute.equals(with) ? factory.removeAttribute(bare, name) : bare;
    }
    return new ParsedHole(
        reference,
        place,
        template,
        inliner,
        with == null
            ? null
            : OuterAttributes.tag(
                Map.of(with.getAttributeCompleteName(), with.getValue()), factory),
        Markup.events(bare, model, ownElement ? th.block() : null, factory));
  }

  /**
   * Evaluates the hole's {@code th:with}, and returns the segment that an entry stores for the
   * hole.
   */
  Segment.Hole toSegment(View view) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    Map<Input, Result> defined =
        arguments == null ? null : new OuterAttributes(arguments, view).run();
    ExpressionRecorder outer = view.outer();
    if (defined != null) {
      if (outer != null) {
        defined.values().forEach(outer.render.reads()::whole);
      }
      place.check(
          () -> {
            defined.forEach(
                (input, value) ->
                    values.put(input.name(), PlainValues.argument(input.name(), value.value())));
            return values;
          });
    }
    FormObject.keep(view.context, values);
    return new Segment.Hole(reference, Collections.unmodifiableMap(values), Set.of());
  }

  String render(Segment.Hole hole, IEngineContext context, Renderer renderer) {
    int level = context.level();
    context.increaseLevel();
    try {
      if (!isInItsTemplate(RecordingContext.unwrap(context))) {
        context.setTemplateData(template);
      }
      context.setInliner(inliner);
      for (String name : hole.hidden()) {
        if (name.equals(Input.SELECTION.name())) {
          context.setSelectionTarget(new GoneSelection(place));
        } else if (name.equals(ViewInputs.SWITCH)) {
          context.setVariable(
              StandardSwitchTagProcessor.SWITCH_VARIABLE_NAME, new Gone(place, name));
        } else if (!hole.arguments().containsKey(name)) {
          context.setVariable(name, new Gone(place, name));
        }
      }
      FormObject.restore(hole, context);
      hole.arguments().forEach(context::setVariable);
      return renderer.render(body);
    } finally {
      Renderer.unwind(context, level);
    }
  }

  private boolean isInItsTemplate(IEngineContext context) {
    return isIts(context.getTemplateData())
        || context.getTemplateStack().stream().anyMatch(this::isIts);
  }

  private boolean isIts(TemplateData other) {
    return other.getTemplate().equals(template.getTemplate());
  }

  /**
   * Replaces a variable that was defined inside a cached block, and throws if the hole reads it.
   * Without this, the hole would silently read null on a hit.
   */
  private record Gone(Place place, String name) implements ILazyContextVariable<Object> {
    @Override
    public Object getValue() {
      throw place.mistake(causeAndFix());
    }

    /** The first three cases are variables in which a dialect passes state to inner elements. */
    private String causeAndFix() {
      if (name.equals(ViewInputs.SWITCH)) {
        return "the th:switch of this hole's th:case is inside a cached block, so it is gone when the hole renders. Make the element with th:switch the hole.";
      } else if (name.startsWith("%%OPTION_IN_SELECT") || name.equals("thymeleafFieldBindStatus")) {
        return "the th:field around this hole is inside a cached block, so it is gone when the hole renders. Make the element with th:field the hole.";
      } else if (name.startsWith("LayoutDialect::")) {
        return "the layout that this hole belongs to is filled inside a cached block, so its content is gone when the hole renders. Move the hole into the content.";
      }
      return "`"
          + name
          + "` is defined inside a cached block, so it is gone when this hole renders. Pass what the hole needs as an"
          + " argument, as in th:with=\"id=${"
          + name
          + ".id}\".";
    }
  }

  /**
   * Like {@link Gone}, for the selection. It is a map because SpEL and OGNL both read a map's
   * entries as properties.
   */
  private static final class GoneSelection extends ForwardingMap<String, Object> {
    private final Place place;

    GoneSelection(Place place) {
      this.place = place;
    }

    @Override
    protected Map<String, Object> delegate() {
      throw place.mistake(
          "the th:object is selected inside a cached block, so it is gone when this hole renders. Pass what the hole needs as an"
              + " argument, as in th:with=\"id=*{id}\".");
    }
  }
}
