package dev.dollhouse.internal.spring;

import dev.dollhouse.internal.block.LazyValue;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.AbstractNestablePropertyAccessor;
import org.springframework.beans.ConfigurablePropertyAccessor;
import org.springframework.core.convert.ConversionService;
import org.springframework.validation.AbstractPropertyBindingResult;

/**
 * A binding result for the value inside a {@code cache.lazy}. Spring's own result for that model
 * attribute would look for a form's properties on the wrapper.
 */
@SuppressWarnings("serial") // It lasts for one view.
final class LazyBindingResult extends AbstractPropertyBindingResult {
  final LazyValue<?> lazy;

  /** The accessor of Spring's own result, which has the application's editors and formatters. */
  private final AbstractNestablePropertyAccessor accessor;

  /**
   * False during set-up, since {@code initConversion} asks for the target, and that must not load
   * the value.
   */
  private boolean isReady;

  private LazyBindingResult(
      String name, LazyValue<?> lazy, AbstractNestablePropertyAccessor accessor) {
    super(name);
    this.lazy = lazy;
    this.accessor = accessor;
  }

  /**
   * Returns a replacement for a binding result whose target is a lazy value. Any other value is
   * returned unchanged.
   */
  static @Nullable Object insteadOf(@Nullable Object value) {
    if (value instanceof LazyBindingResult
        || !(value instanceof AbstractPropertyBindingResult original)
        || !(original.getTarget() instanceof LazyValue<?> lazy)
        || !(original.getPropertyAccessor() instanceof AbstractNestablePropertyAccessor accessor)) {
      return value;
    }
    var result = new LazyBindingResult(original.getObjectName(), lazy, accessor);
    result.setMessageCodesResolver(original.getMessageCodesResolver());
    ConversionService conversions = accessor.getConversionService();
    if (conversions != null) {
      result.initConversion(conversions);
    }
    result.isReady = true;
    return result;
  }

  @Override
  public @Nullable Object getTarget() {
    return isReady ? lazy.forView() : null;
  }

  @Override
  public ConfigurablePropertyAccessor getPropertyAccessor() {
    Object target = getTarget();
    if (target != null && accessor.getWrappedInstance() == lazy) {
      accessor.setWrappedInstance(target);
    }
    return accessor;
  }
}
