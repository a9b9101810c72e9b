package dev.dollhouse.demo.mistakes;

import static java.util.stream.Collectors.groupingBy;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.demo.web.Views;
import dev.dollhouse.report.Finding;
import dev.dollhouse.report.Report;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Explains the mistakes, each with what dev mode has found in it so far. */
public final class MistakesServlet extends HttpServlet {
  private final Views views;
  private final FragmentCache cache;

  public MistakesServlet(Views views, FragmentCache cache) {
    this.views = views;
    this.cache = cache;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Report report = cache.report();
    request.setAttribute("dev", report.dev());
    Map<String, List<Finding>> findings =
        report.findings().stream().collect(groupingBy(Finding::block));
    List<Mistake> mistakes = List.of(Mistake.values());
    request.setAttribute("findings", findings);
    request.setAttribute("mistakes", mistakes);
    request.setAttribute(
        "found", mistakes.stream().map(Mistake::getBlock).filter(findings::containsKey).count());
    request.setAttribute("examples", ExampleServlet.EXAMPLES);
    views.render("mistakes/index", request, response);
  }
}
