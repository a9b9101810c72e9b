package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.Block;
import dev.dollhouse.internal.block.BlockSpec;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Options;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IEngineContext;
import org.thymeleaf.context.IExpressionContext;
import org.thymeleaf.model.IModel;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.IStandaloneElementTag;
import org.thymeleaf.model.ITemplateEvent;

/** A block in one parse of its template: its checked options, and the events that render it. */
record ParsedBlock(
    Engine engine,
    Block block,
    List<OptionValue> key,
    List<String> keyVariables,
    @Nullable OptionValue condition,
    PolicyAttributes policy,
    @Nullable IStandaloneElementTag outerAttributes,
    @Nullable Loop loop,
    List<ITemplateEvent> body) {

  static ParsedBlock parse(IModel model, String prefix, View view) {
    IEngineContext context = view.raw;
    var tag = (IProcessableElementTag) model.get(0);
    Place place = Place.of(tag, context);
    Markup markup = Markup.of(model, prefix, place, context);
    Map<String, String> options = markup.options();
    Loop loop = markup.each() == null ? null : Loop.of(markup, tag, view);
    return place.check(
        () -> {
          // The source includes the template mode, since the same markup escapes differently in
          // each mode.
          Key source =
              Key.digestOf(
                  List.of(
                      String.valueOf(place.template()),
                      place.line() + ":" + place.column(),
                      Templates.source(model)));
          List<Input> vary = new ArrayList<>(ViewInputs.ALWAYS);
          vary.addAll(
              Options.vary(
                  options.getOrDefault("vary", ""), view.engine.settings().parts().keySet()));
          String name =
              options.containsKey("name") ? Options.name(options.get("name")) : place.label();
          var spec =
              new BlockSpec(
                  place.label(),
                  name,
                  source,
                  vary,
                  Options.ignore(options.getOrDefault("ignore", "")),
                  loop != null);
          return new ParsedBlock(
              view.engine,
              view.engine.block(spec),
              OptionValue.list(options.getOrDefault("key", ""), context),
              NodeParser.whole(options.getOrDefault("key", ""), false).variables(),
              options.containsKey("if")
                  ? condition(TextNormalizer.trim(options.get("if")), context)
                  : null,
              new PolicyAttributes(options, view.engine, place, context),
              markup.outerAttributes(),
              loop,
              markup.body());
        });
  }

  private static OptionValue condition(String source, IExpressionContext context) {
    return OptionValue.HAS_EXPRESSION.matcher(source).find()
        ? OptionValue.expression(source, context)
        : new OptionValue.Text(Boolean.toString(Options.flag(source)));
  }
}
