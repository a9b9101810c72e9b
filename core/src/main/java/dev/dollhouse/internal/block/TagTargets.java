package dev.dollhouse.internal.block;

import static com.google.common.base.Preconditions.checkArgument;

import dev.dollhouse.internal.key.ModelTags;
import dev.dollhouse.internal.key.Sequences;
import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.Tags;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads what an author may name as a tag: text, a model, a model type, or several of those. */
final class TagTargets {
  private TagTargets() {}

  static List<Purge> purges(Shapes shapes, Iterable<?> targets) {
    Set<Purge> purges = new LinkedHashSet<>();
    for (Object target : targets) {
      checkArgument(target != null, "Cannot invalidate null. Pass a model or a tag.");
      flatten(
          shapes,
          target,
          tag -> purges.add(Purge.tag(tag)),
          prefix -> purges.add(new Purge(Purge.Kind.TYPE, prefix)));
    }
    return List.copyOf(purges);
  }

  static List<String> tags(Shapes shapes, @Nullable Object target) {
    return tags(shapes, target, Tags::normalize);
  }

  static List<String> tags(Shapes shapes, @Nullable Object target, UnaryOperator<String> spelling) {
    List<String> tags = new ArrayList<>();
    flatten(shapes, target, tag -> tags.add(spelling.apply(tag)), prefix -> {});
    return tags;
  }

  private static void flatten(
      Shapes shapes, @Nullable Object target, Consumer<String> tags, Consumer<String> types) {
    if (target == null) {
      return;
    }
    String modelTag = ModelTags.tagOf(shapes, target);
    if (modelTag != null) {
      tags.accept(modelTag);
    } else if (target instanceof CharSequence
        || target instanceof Number
        || target instanceof UUID) {
      TextNormalizer.list(target.toString()).forEach(tags);
    } else if (target instanceof Enum<?> constant) {
      tags.accept(constant.name());
    } else if (target instanceof Class<?> type) {
      types.accept(ModelTags.prefixOf(shapes, type));
      tags.accept(ModelTags.typeTagOf(shapes, type));
    } else if (target instanceof Iterable<?> || target.getClass().isArray()) {
      Sequences.itemsOf(target).forEach(item -> flatten(shapes, item, tags, types));
    } else {
      throw new IllegalArgumentException(
          "This "
              + target.getClass().getName()
              + " has no id, so it cannot be a tag. Save it first, make it a"
              + " CacheKeyed, register its type with model(…), or pass a tag as text.");
    }
  }
}
