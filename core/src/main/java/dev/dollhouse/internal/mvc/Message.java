package dev.dollhouse.internal.mvc;

import dev.dollhouse.internal.block.LocaleUse;
import dev.dollhouse.internal.read.Portable;
import dev.dollhouse.internal.read.Source;
import java.util.List;
import java.util.Locale;
import org.springframework.context.MessageSource;

/**
 * A message that a page shows.
 *
 * @param arguments its arguments that are numbers. Each other argument is replaced by a mark of its
 *     position.
 */
public record Message(MessageSource source, String code, List<Object> arguments)
    implements LocaleUse, Portable {
  /**
   * The form for other nodes, which names the message source by its index among the application's.
   */
  private record Published(int source, String code, List<Object> arguments) implements Form {
    @Override
    public Message restore(Place place) {
      return new Message(
          SpringContexts.messageSourcesIn(InApplication.of(place.source())).get(source),
          code,
          arguments);
    }
  }

  @Override
  public Form portable(Source page) {
    return new Published(
        SpringContexts.messageSourcesIn(InApplication.of(page)).indexOf(source), code, arguments);
  }

  @Override
  public String resultFor(Locale locale) {
    String text = source.getMessage(code, arguments.toArray(), null, locale);
    return text == null ? "" : '=' + text;
  }

  @Override
  public String label() {
    return "message " + code;
  }

  @Override
  public String toString() {
    return label() + arguments;
  }
}
