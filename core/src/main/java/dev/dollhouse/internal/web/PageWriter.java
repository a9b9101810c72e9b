package dev.dollhouse.internal.web;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import dev.dollhouse.internal.block.Cause;
import dev.dollhouse.internal.block.Policy;
import dev.dollhouse.internal.block.Render;
import dev.dollhouse.internal.block.RenderRecorder;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a finished, storable page into the segments and the policy of its entry. */
record PageWriter(PageRender page, PageStorability storability) {
  /**
   * Returns the page's segments: its head, its delivery, its body, the {@link Links} that a filter
   * rewrote, and its {@link LeftAttributes}.
   */
  List<Segment> segments(List<Segment> body, Freshness freshness, boolean forwarded) {
    PageResponse response = storability.response();
    if (response.ownHeader("Date") == null) {
      // A hit repeats this Date, from which its Age and Expires are counted.
      response.setDateHeader("Date", storability.exchange().state.engine().now());
    }
    var delivery =
        new Segment.Delivery(
            vary(),
            response.gaveWriter(),
            response.body.wasFlushed() || response.body.size() > response.getBufferSize(),
            forwarded || response.body.isClosed() || response.declaredLength() >= 0
                ? Segment.Ending.CLOSED
                : Callers.earlierFilterWrites() ? Segment.Ending.OPEN : Segment.Ending.WATCHED,
            page.scope.request().askedForConditions(),
            page.views.locale().isVisitors(response.locale));
    return ImmutableList.<Segment>builder()
        .add(storability.head(freshness), delivery)
        .addAll(body)
        .addAll(page.links)
        .addAll(LeftAttributes.of(page.scope))
        .build();
  }

  /** Records the last things that the page depends on. The request state must be muted. */
  void endReads(List<Segment> body) {
    RenderRecorder recorder = storability.render().recorder();
    // Vary: Cookie keys only the application's own cookies, or analytics cookies would give each
    // guest a separate entry.
    storability
        .varies()
        .forEach(
            name ->
                recorder.saw(
                    name.equals("cookie") ? Getter.OWN_COOKIES.input : Input.header(name)));
    page.views.end();
    page.scope.cookies().learn(recorder.inputs(), body);
  }

  private String vary() {
    PageInputs scope = page.scope;
    Set<Input> inputs = storability.render().recorder().inputs();
    boolean hasLocaleOfFilter =
        inputs.contains(PageInputs.LOCALE_OF_FILTER) && scope.localeOfFilter() != null;
    return Vary.of(
        Streams.concat(
            storability.exchange().filterReads.headers().stream()
                .filter(name -> !scope.request().hides(name)),
            scope.request().askedHeaders().stream()
                .filter(name -> inputs.contains(Input.header(name))),
            page.views.headers(),
            Stream.of("Accept-Language")
                .filter(unused -> hasLocaleOfFilter || scope.hasLocaleInKey()),
            Stream.of("Cookie")
                .filter(
                    unused ->
                        Guests.choicesInSession(scope.request()) != null
                            || scope.hasLocaleInKey()
                            || !storability.exchange().filterReads.cookies().isEmpty()),
            inputs.stream().map(Vary::headerOf).filter(Objects::nonNull)));
  }

  Policy policy(Freshness freshness, String pathTag) {
    PageOptions options = storability.exchange().pageOptions();
    List<String> tags =
        ImmutableList.<String>builder()
            .addAll(storability.rule().policy().tags())
            .addAll(options.tags)
            .add(pathTag)
            .build();
    return new Policy(Comparators.min(freshness.ttl(), options.ttl), freshness.stale(), null, tags);
  }

  /**
   * Summarizes the page that has just been stored, for {@link RuleMonitor}. The request state must
   * be muted.
   */
  RuleMonitor.Stored summary(List<Segment> body) {
    PageRequest request = page.scope.request();
    Map<Cause, Integer> parts = new LinkedHashMap<>();
    for (Render.Part part : storability.render().parts()) {
      Render.Value value = part.values().get(0);
      // Absent values are not worth naming in a warning, and the query is added by parameter below.
      if (value.value() != null
          && !List.of().equals(value.value())
          && !part.name().equals("query")) {
        parts.merge(
            Cause.inKey(part.name(), part.input()),
            Objects.hash(value.identity(), value.version()),
            Objects::hash);
      }
    }
    request
        .getParameterMap()
        .forEach(
            (name, values) ->
                parts.put(Cause.inKey("param:" + name, null), Arrays.hashCode(values)));
    parts.put(Cause.inKey("host", null), Objects.hashCode(request.getServerName()));
    return new RuleMonitor.Stored(
        Objects.hashCode(request.keyedQuery()),
        parts,
        ((Segment.Bytes) body.get(0)).etag().hashCode());
  }
}
