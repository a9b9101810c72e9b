package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import dev.dollhouse.internal.read.Result;
import jakarta.servlet.jsp.PageContext;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The items of a loop inside a block's body. At each step it binds the loop's variables to the read
 * of the current item.
 */
final class RecordedLoop implements Iterator<@Nullable Object> {
  private final BodyRecorder body;
  private final PageContext page;
  private final ValueUse.Looped loop;
  private final Result items;
  private int next;

  /**
   * Creates a loop.
   *
   * @param items the result of {@link ReadRecorder#items}
   */
  RecordedLoop(BodyRecorder body, PageContext page, ValueUse.Looped loop, Result items) {
    this.body = body;
    this.page = page;
    this.loop = loop;
    this.items = items;
    readShadowed(loop.variable());
    readShadowed(loop.status());
  }

  private void readShadowed(@Nullable String name) {
    if (name != null) {
      body.scopes.readShadowed(page, name);
    }
  }

  List<?> values() {
    return (List<?>) requireNonNull(items.value());
  }

  /**
   * Binds the loop's variables to an item. The item's read is recorded only if the body uses it.
   */
  void moveTo(int index) {
    Supplier<Result> item = Suppliers.memoize(() -> itemAt(index));
    body.scopes.bind(page, requireNonNullElse(loop.variable(), ""), item);
    String status = loop.status();
    if (status != null) {
      body.scopes.bindStatus(page, status, item);
    }
  }

  private Result itemAt(int index) {
    Result item = body.reads.item(items, index);
    item.name(requireNonNullElse(loop.variable(), "item"));
    return item;
  }

  @Override
  public boolean hasNext() {
    return next < values().size();
  }

  @Override
  public @Nullable Object next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    moveTo(next);
    return values().get(next++);
  }
}
