package dev.dollhouse;

import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.block.WebRequest;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Input.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the application's key parts, resolvers and page conditions read access to the request. */
record CacheRequestAdapter(RequestState state) implements CacheRequest {
  @Override
  public @Nullable String header(String name) {
    return first(Input.header(name));
  }

  @Override
  public @Nullable String cookie(String name) {
    return first(new Input(Kind.COOKIE, name));
  }

  @Override
  public @Nullable String parameter(String name) {
    return first(new Input(Kind.PARAMETER, name));
  }

  @Override
  public @Nullable Object attribute(String name) {
    return state.value(new Input(Kind.ATTRIBUTE, name));
  }

  @Override
  public @Nullable Object sessionAttribute(String name) {
    return state.value(new Input(Kind.SESSION_ATTRIBUTE, name));
  }

  @Override
  public @Nullable String host() {
    return (String) state.value(Input.HOST);
  }

  @Override
  public @Nullable String path() {
    return (String) state.value(Input.PATH);
  }

  private @Nullable String first(Input input) {
    WebRequest web = state.web();
    if (web != null) {
      web.settingReads(input);
    }
    return state.value(input) instanceof List<?> values && !values.isEmpty()
        ? (String) values.get(0)
        : null;
  }
}
