package dev.dollhouse.thymeleaf;

import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.spring.SpringErrors;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.validation.BindingResult;
import org.thymeleaf.spring6.context.IThymeleafRequestContext;

/**
 * Form bindings as inputs. {@code th:field}, {@code #fields} and {@code ${{…}}} read Spring's model
 * through its request context, not through variables. Runs only where that context exists.
 */
final class SpringBindings {
  static final String VARIABLE = "thymeleafRequestContext";

  private SpringBindings() {}

  static Object watched(Object requestContext, RenderRecorder reads) {
    return new WatchedRequestContext((IThymeleafRequestContext) requestContext, reads);
  }

  /** Returns a form's bound object. If the form has errors, returns those as an opaque value. */
  static @Nullable Object read(@Nullable Object requestContext, String name) {
    Map<String, Object> model =
        requestContext == null ? null : ((IThymeleafRequestContext) requestContext).getModel();
    if (model == null) {
      return null;
    } else if (model.get(BindingResult.MODEL_KEY_PREFIX + name) instanceof BindingResult result) {
      return SpringErrors.keyable(result);
    }
    return model.get(name);
  }

  /** Lets forms and conversions bind to the value inside each {@code cache.lazy} in the model. */
  static void bindLazyValues(Object requestContext) {
    Map<String, Object> model = ((IThymeleafRequestContext) requestContext).getModel();
    if (model != null) {
      for (Map.Entry<String, Object> attribute : model.entrySet()) {
        Object bound = SpringErrors.seeingThroughLazy(attribute.getValue());
        if (bound != attribute.getValue()) {
          attribute.setValue(bound);
        }
      }
    }
  }

  /** Tells whether a bean is anything but a singleton. */
  static boolean isScoped(Object requestContext, String bean) {
    return ((IThymeleafRequestContext) requestContext).getMessageSource()
            instanceof BeanFactory beans
        && beans.containsBean(bean)
        && !beans.isSingleton(bean);
  }
}
