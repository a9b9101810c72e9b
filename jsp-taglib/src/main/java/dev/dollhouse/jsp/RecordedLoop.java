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

/** The items of a loop inside a body. As the loop moves on, its variables stand for their reads. */
final class RecordedLoop implements Iterator<@Nullable Object> {
  private final BodyRecorder body;
  private final PageContext page;
  private final ValueUse.Looped loop;
  private final Result items;
  private int next;

  /** Takes what {@link ReadRecorder#items} gave. */
  RecordedLoop(BodyRecorder body, PageContext page, ValueUse.Looped loop, Result items) {
    this.body = body;
    this.page = page;
    this.loop = loop;
    this.items = items;
    borrow(loop.variable());
    borrow(loop.status());
  }

  private void borrow(@Nullable String name) {
    if (name != null) {
      body.scopes.borrow(page, name);
    }
  }

  List<?> values() {
    return (List<?>) requireNonNull(items.value());
  }

  /** An item becomes a read only once the body uses it. */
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
