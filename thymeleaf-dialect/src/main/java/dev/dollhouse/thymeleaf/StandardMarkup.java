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

/**
 * Finds and names the standard dialect's attributes and elements. An engine may give that dialect a
 * prefix other than {@code th}, or not have it at all.
 */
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

  /**
   * Returns a tag without the given attribute of the standard dialect, whether or not the tag had
   * it.
   */
  IProcessableElementTag without(IProcessableElementTag tag, String name) {
    IAttribute attribute = attribute(tag, name);
    return attribute == null
        ? tag
        : configuration
            .getModelFactory(tag.getTemplateMode())
            .removeAttribute(tag, attribute.getAttributeDefinition().getAttributeName());
  }

  /** Tells whether a tag opens or closes a {@code th:block}. */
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

  /**
   * Returns the name of an element whose tags are not written: {@code th:block}, or else a name
   * that {@link #output} drops.
   */
  String block() {
    return configuration.isStandardDialectPresent() ? name("block") : OWN_BLOCK;
  }

  /**
   * Returns a handler that passes processed events to the writer, without the tags of a {@link
   * #block}.
   */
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
