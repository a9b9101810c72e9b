package dev.dollhouse.thymeleaf;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.engine.AbstractTemplateHandler;
import org.thymeleaf.engine.ElementName;
import org.thymeleaf.engine.ITemplateHandler;
import org.thymeleaf.model.IAttribute;
import org.thymeleaf.model.ICloseElementTag;
import org.thymeleaf.model.IElementTag;
import org.thymeleaf.model.IOpenElementTag;
import org.thymeleaf.model.IProcessableElementTag;
import org.thymeleaf.model.IStandaloneElementTag;

/** The standard dialect's markup in one engine, which may give it any prefix or not have it. */
record StandardMarkup(IEngineConfiguration configuration) {
  private static final String OWN_BLOCK = "dollhouse-block";

  @Nullable IAttribute attribute(IProcessableElementTag tag, String name) {
    return configuration.isStandardDialectPresent()
        ? tag.getAttribute(configuration.getStandardDialectPrefix(), name)
        : null;
  }

  boolean hasAny(IProcessableElementTag tag, String... names) {
    for (String name : names) {
      if (attribute(tag, name) != null) {
        return true;
      }
    }
    return false;
  }

  /** Returns a tag without one of the dialect's attributes, which it need not have. */
  IProcessableElementTag without(IProcessableElementTag tag, String name) {
    IAttribute attribute = attribute(tag, name);
    return attribute == null
        ? tag
        : configuration
            .getModelFactory(tag.getTemplateMode())
            .removeAttribute(tag, attribute.getAttributeDefinition().getAttributeName());
  }

  /** Tells whether a tag is one of {@code th:block}. */
  boolean isBlock(IElementTag tag) {
    ElementName name = tag.getElementDefinition().getElementName();
    return name.getElementName().equals("block")
        && Objects.equals(name.getPrefix(), configuration.getStandardDialectPrefix());
  }

  /** Returns a name as the templates write it, such as {@code th:each}. */
  String name(String unprefixed) {
    String prefix = configuration.getStandardDialectPrefix();
    return prefix == null ? unprefixed : prefix + ':' + unprefixed;
  }

  /** Returns the name of an element whose tags do not reach an {@link #output}. */
  String block() {
    return configuration.isStandardDialectPresent() ? name("block") : OWN_BLOCK;
  }

  /** Returns the handler for processed events. They end up in the given one. */
  ITemplateHandler output(ITemplateHandler writer) {
    return configuration.isStandardDialectPresent() ? writer : new WithoutOwnBlocks(writer);
  }

  /** Drops the tags last, so that other dialects' attributes on them still run. */
  private static final class WithoutOwnBlocks extends AbstractTemplateHandler {
    WithoutOwnBlocks(ITemplateHandler next) {
      super(next);
    }

    @Override
    public void handleStandaloneElement(IStandaloneElementTag tag) {
      if (!tag.getElementCompleteName().equals(OWN_BLOCK)) {
        super.handleStandaloneElement(tag);
      }
    }

    @Override
    public void handleOpenElement(IOpenElementTag tag) {
      if (!tag.getElementCompleteName().equals(OWN_BLOCK)) {
        super.handleOpenElement(tag);
      }
    }

    @Override
    public void handleCloseElement(ICloseElementTag tag) {
      if (!tag.getElementCompleteName().equals(OWN_BLOCK)) {
        super.handleCloseElement(tag);
      }
    }
  }
}
