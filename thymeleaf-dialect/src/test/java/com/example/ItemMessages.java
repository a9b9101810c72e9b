package com.example;

import org.thymeleaf.context.ITemplateContext;
import org.thymeleaf.messageresolver.AbstractMessageResolver;

/** An application's message resolver, whose messages depend on the variable {@code x}. */
public final class ItemMessages extends AbstractMessageResolver {
  @Override
  public String resolveMessage(
      ITemplateContext context, Class<?> origin, String key, Object[] parameters) {
    return key + " " + context.getVariable("x");
  }

  @Override
  public String createAbsentMessageRepresentation(
      ITemplateContext context, Class<?> origin, String key, Object[] parameters) {
    return key;
  }
}
