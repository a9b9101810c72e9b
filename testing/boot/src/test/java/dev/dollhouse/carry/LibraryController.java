package dev.dollhouse.carry;

import dev.dollhouse.Codec;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.ValueCache;
import dev.dollhouse.testservers.Await;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.ResponseBody;
import org.springframework.web.context.request.async.DeferredResult;
import org.springframework.web.servlet.ModelAndView;

/** Shows a title through each kind of entry. */
@Controller
public class LibraryController {
  final AtomicInteger shown = new AtomicInteger();

  private final FragmentCache cache;
  private final Titles titles;
  private final ValueCache<Query, String> values;

  private record Query(Way way, long id) {}

  public LibraryController(FragmentCache cache, Titles titles) {
    this.cache = cache;
    this.titles = titles;
    this.values =
        cache
            .values("titles", Codec.text(), Duration.ofHours(1))
            .build(query -> titles.by(query.way, query.id));
  }

  @GetMapping("/page/{way}/{id}")
  @ResponseBody
  String page(@PathVariable("way") Way way, @PathVariable("id") long id) {
    return titles.by(way, id);
  }

  @GetMapping("/value/{way}/{id}")
  @ResponseBody
  String value(@PathVariable("way") Way way, @PathVariable("id") long id) {
    return values.get(new Query(way, id));
  }

  @GetMapping("/{view:ignored|personal}/{way}/{id}")
  String block(
      @PathVariable("view") String view,
      @PathVariable("way") Way way,
      @PathVariable("id") long id,
      Model model) {
    model.addAttribute("way", way).addAttribute("id", id);
    return "carry/" + view;
  }

  @GetMapping("/lazy/{way}/{id}")
  String lazy(@PathVariable("way") Way way, @PathVariable("id") long id, Model model) {
    model.addAttribute("title", cache.lazy(() -> titles.by(way, id)));
    return "carry/variable";
  }

  /** The future's query is over before the view begins. */
  @GetMapping("/started/{id}")
  ModelAndView started(@PathVariable("id") long id) {
    return viewOf(id, CompletableFuture.supplyAsync(() -> titles.by(Way.OWN_POOL, id)).join());
  }

  @GetMapping({"/callable/{id}", "/page/callable/{id}"})
  Callable<ModelAndView> callable(@PathVariable("id") long id) {
    Thread container = Thread.currentThread();
    return () -> loadBetweenDispatches(container, id);
  }

  @GetMapping({"/deferred/{id}", "/page/deferred/{id}"})
  DeferredResult<ModelAndView> deferred(@PathVariable("id") long id) {
    Thread container = Thread.currentThread();
    var result = new DeferredResult<ModelAndView>();
    new Thread(() -> result.setResult(loadBetweenDispatches(container, id))).start();
    return result;
  }

  private ModelAndView loadBetweenDispatches(Thread container, long id) {
    Await.until(
        "the first dispatch has ended",
        () ->
            Arrays.stream(container.getStackTrace())
                .noneMatch(frame -> frame.getClassName().endsWith("StartFilter")));
    return viewOf(id, titles.by(Way.OWN_POOL, id));
  }

  private ModelAndView viewOf(long id, String title) {
    return new ModelAndView("carry/result", Map.of("id", id, "result", new Result(title, shown)));
  }

  /** Counts how often a view asks for the title. */
  public record Result(String text, AtomicInteger shown) {
    public String title() {
      shown.incrementAndGet();
      return text;
    }
  }
}
