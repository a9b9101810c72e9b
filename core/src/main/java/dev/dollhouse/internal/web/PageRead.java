package dev.dollhouse.internal.web;

import dev.dollhouse.internal.read.Operation;
import dev.dollhouse.internal.read.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a guest page depends on and that each lookup computes again, such as the digest of
 * a template. It is public only for Dollhouse's own adapters.
 */
public interface PageRead extends Operation {
  String read(PageInputs page);

  /** Returns its name in messages and the report. */
  String label();

  /** Returns the header of the request that its result depends on, if any. */
  default @Nullable String header() {
    return null;
  }

  @Override
  default Kind kind() {
    return Kind.FIXED;
  }

  @Override
  default Object apply(Source source, @Nullable Object[] arguments) {
    return read((PageInputs) source.view());
  }

  @Override
  default String describe(List<String> arguments) {
    return label();
  }
}
