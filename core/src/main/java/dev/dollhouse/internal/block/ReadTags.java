package dev.dollhouse.internal.block;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.key.Shapes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The models that one render has read. They become its tags when it ends. */
final class ReadTags {
  private final List<Object> models = new ArrayList<>();

  /** The values of which any part may have been used. */
  private final List<Object> graphs = new ArrayList<>(0);

  /**
   * Adds a value that a property was read from. Only the value itself gives a tag, and not the
   * models that it refers to.
   */
  void add(@Nullable Object value) {
    addTo(models, value);
  }

  /** Adds a value, and all the loaded models that it refers to when the render ends. */
  void addAllIn(@Nullable Object value) {
    addTo(graphs, value);
  }

  private static void addTo(List<Object> values, @Nullable Object value) {
    if (value != null
        && !(value instanceof String)
        && values.size() <= 4 * BlockRender.MAX_TAGS
        && (values.isEmpty() || values.get(values.size() - 1) != value)) {
      values.add(value);
    }
  }

  /** Returns the tags, with those of the models in a key first. A tag may be there twice. */
  List<String> tags(Shapes shapes, List<? extends @Nullable Object> key) {
    List<String> tags = new ArrayList<>();
    for (Object part : key) {
      if (part != null && !shapes.isScalar(part) && !addTag(shapes, part, tags)) {
        addAllIn(part);
      }
    }
    for (Object model : models) {
      addTag(shapes, model, tags);
    }
    if (!graphs.isEmpty()) {
      graphs.forEach(new ModelTags(shapes, tags)::collect);
    }
    return tags;
  }

  @CanIgnoreReturnValue
  private static boolean addTag(Shapes shapes, Object value, List<String> tags) {
    String tag = ModelTags.tagAsLoaded(shapes, value);
    return tag != null && tags.add(tag);
  }
}
