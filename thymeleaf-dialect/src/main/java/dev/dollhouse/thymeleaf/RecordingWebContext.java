package dev.dollhouse.thymeleaf;

import com.google.common.collect.ForwardingMap;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.store.Input;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.context.IWebContext;
import org.thymeleaf.web.IWebExchange;
import org.thymeleaf.web.servlet.IServletWebExchange;

/** A {@link RecordingContext} for a context with a web request. */
final class RecordingWebContext extends RecordingContext implements IWebContext {
  private final IWebExchange exchange;

  RecordingWebContext(View view, IWebExchange exchange) {
    super(view);
    this.exchange =
        exchange instanceof IServletWebExchange servlet
            ? new WatchedExchange(servlet, this)
            : exchange;
  }

  @Override
  public IWebExchange getExchange() {
    return exchange;
  }

  @Override
  public @Nullable Object getVariable(String name) {
    return switch (name) {
      case "param" -> view.raw.getVariable(name);
      case "session" -> {
        saw(ViewInputs.HAS_SESSION);
        yield view.raw.getVariable(name);
      }
      case "application" -> new Application((Map<?, ?>) view.raw.getVariable(name));
      default -> super.getVariable(name);
    };
  }

  /** The servlet context's attributes, which no filter can watch. */
  private final class Application extends ForwardingMap<Object, Object> {
    private final Map<Object, Object> attributes;

    Application(Map<?, ?> attributes) {
      this.attributes = Collections.unmodifiableMap(attributes);
    }

    @Override
    protected Map<Object, Object> delegate() {
      return attributes;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
      RenderRecorder reads = recorder();
      if (reads != null && key != null) {
        reads.read(
            new Input(Input.Kind.APPLICATION_ATTRIBUTE, key.toString()),
            exchange.getApplication().getAttributeValue(key.toString()));
      }
      return attributes.get(key);
    }
  }
}
