package dev.dollhouse.boot;

import com.example.shop.Brand;
import com.example.shop.Brands;
import com.example.shop.Notice;
import com.example.shop.Product;
import com.example.shop.Products;
import dev.dollhouse.FragmentCache;
import jakarta.persistence.EntityManager;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.io.PrintWriter;
import java.security.Principal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Scope;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.data.domain.Pageable;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.access.prepost.PostFilter;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.stereotype.Controller;
import org.springframework.stereotype.Service;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.context.request.WebRequest;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** The ways in which controllers write {@code cache.lazy}. Each gives the view a {@code value}. */
@Controller
@EnableMethodSecurity(proxyTargetClass = true)
@Import({LazyController.Notes.class, LazyController.Report.class})
class LazyController {
  private static final ThreadLocal<Paging> PAGING = new ThreadLocal<>();

  final AtomicInteger loads = new AtomicInteger();

  @Autowired private FragmentCache cache;
  @Autowired private Products products;
  @Autowired private Brands brands;
  @Autowired private EntityManager entities;
  @Autowired private JdbcTemplate sql;
  @Autowired private Notes notes;
  @Autowired private ObjectProvider<Report> reports;
  @Autowired private HttpServletRequest currentRequest;

  @Service
  static class Notes {
    @PostFilter("filterObject == authentication.name")
    List<String> authors() {
      return new ArrayList<>(List.of("ann", "bob"));
    }

    @PreAuthorize("hasRole('ADMIN')")
    String secret() {
      return "secret";
    }
  }

  @Service
  @Scope("prototype")
  static class Report {
    private String reader;

    String text() {
      return "for " + reader;
    }
  }

  public static class Search {
    private String who;
    private int found;

    public String getWho() {
      return who;
    }

    public void setWho(String who) {
      this.who = who;
    }

    public int getFound() {
      return found;
    }
  }

  public record Note(String author) {
    public boolean isMine() {
      return author.equals(signedIn());
    }
  }

  /** Like PageHelper's: a list with a page number, which the next query takes from the thread. */
  public static class Paging extends ArrayList<String> {
    private final String page;

    Paging(String page) {
      this.page = page;
    }

    public String getPage() {
      return page;
    }
  }

  /** Runs a query when it is first asked, as a result of MyBatis does with lazy loading. */
  public class Shelf {
    private final long brand;
    private List<Map<String, Object>> items;

    Shelf(long brand) {
      this.brand = brand;
    }

    public String getName() {
      return "Shelf";
    }

    public List<Map<String, Object>> getProducts() {
      if (items == null) {
        items = sql.queryForList("select name from product where brand_id = ? order by id", brand);
      }
      return items;
    }
  }

  static class Sold extends RuntimeException {}

  private <T> T load(T result) {
    loads.incrementAndGet();
    return result;
  }

  private static String signedIn() {
    return SecurityContextHolder.getContext().getAuthentication().getName();
  }

  private static HttpServletRequest held() {
    return ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes())
        .getRequest();
  }

  private <T> Supplier<T> later(Supplier<T> query) {
    return cache.lazy(() -> load(query.get()));
  }

  private static int count(Search search) {
    search.found = search.who.charAt(0);
    return search.found;
  }

  private static String nextPage() {
    Paging paging = PAGING.get();
    PAGING.remove();
    return "page " + paging.page;
  }

  @ModelAttribute("greeting")
  Supplier<String> greeting(Principal user) {
    return cache.lazy(() -> load("Hello " + user.getName()));
  }

  @GetMapping("/personal/{how}/{view}")
  String personal(
      @PathVariable String how,
      @PathVariable String view,
      @RequestParam String who,
      Principal principal,
      Authentication authentication,
      @AuthenticationPrincipal UserDetails user,
      HttpServletRequest request,
      WebRequest web,
      HttpSession session,
      Locale locale,
      Pageable pageable,
      Search search,
      Model model) {
    session.setAttribute("who", who);
    request.setAttribute("asker", who);
    model.addAttribute("who", who);
    String[] array = {who};
    List<String> list = new ArrayList<>();
    var paging = new Paging(who);
    Report report = reports.getObject();
    report.reader = who;
    if (how.equals("paging") || how.equals("threadLocal")) {
      PAGING.set(paging);
    } else {
      PAGING.remove();
    }
    model.addAttribute(
        "value",
        switch (how) {
          case "holder" -> cache.lazy(() -> load(signedIn()));
          case "postFilter" -> cache.lazy(() -> load(notes.authors()));
          case "principal" -> cache.lazy(() -> load(principal.getName()));
          case "authentication" -> cache.lazy(() -> load(authentication.getName()));
          case "details" -> cache.lazy(() -> load(user.getUsername()));
          case "parameter" -> cache.lazy(() -> load(request.getParameter("who")));
          case "attribute" -> cache.lazy(() -> load(request.getAttribute("asker")));
          case "role" -> cache.lazy(() -> load(request.isUserInRole("ADMIN")));
          case "web" -> cache.lazy(() -> load(web.getParameter("who")));
          case "session" -> cache.lazy(() -> load(session.getAttribute("who")));
          case "model" -> cache.lazy(() -> load(model.getAttribute("who")));
          case "locale" -> cache.lazy(() -> load(locale.getLanguage()));
          case "localeHolder" -> cache.lazy(() -> load(LocaleContextHolder.getLocale()));
          case "pageable" -> cache.lazy(() -> load(pageable.getPageNumber()));
          case "form" -> cache.lazy(() -> load(search.getWho()));
          case "array" -> cache.lazy(() -> load(array[0]));
          case "list" -> cache.lazy(() -> load(String.join(",", list)));
          case "pagedList" -> cache.lazy(() -> load(paging.getPage()));
          case "requestHolder" -> cache.lazy(() -> load(held().getRemoteUser()));
          case "injected" -> cache.lazy(() -> load(currentRequest.getHeader("Accept-Language")));
          case "uri" ->
              cache.lazy(
                  () -> load(ServletUriComponentsBuilder.fromCurrentRequest().build().getQuery()));
          case "prototype" -> cache.lazy(() -> load(report.text()));
          case "reference" -> later(principal::getName);
          case "helper" -> who.equals("ann") ? later(() -> "first") : later(() -> "second");
          case "threadLocal" -> cache.lazy(() -> load(PAGING.get().page));
          case "paging" -> cache.lazy(() -> load(nextPage()));
          case "filled" -> cache.lazy(() -> load(count(search)));
          case "map" -> {
            Map<String, Object> own = new HashMap<>(Map.of("who", who));
            own.put("value", cache.lazy(() -> load(own.get("who"))));
            yield own.get("value");
          }
          case "wrapped" -> later(report::text);
          case "notes" -> cache.lazy(() -> load(List.of(new Note("ann"), new Note("bob"))));
          default -> throw new IllegalArgumentException(how);
        });
    list.add(who);
    return view;
  }

  @GetMapping({"/data/{how}/{view}", "/guests/{how}/{view}"})
  String data(
      @PathVariable String how, @PathVariable String view, @RequestParam long id, Model model) {
    model.addAttribute(
        "value",
        switch (how) {
          case "optional" -> cache.lazy(() -> load(brands.findById(id).orElseThrow()));
          case "reference" -> cache.lazy(() -> load(brands.getReferenceById(id)));
          case "captured" -> {
            Brand brand = brands.findById(id).orElseThrow();
            yield cache.lazy(() -> load(names(brand)));
          }
          case "capturedWarm" -> {
            Brand brand = brands.findById(id).orElseThrow();
            names(brand);
            yield cache.lazy(() -> load(names(brand)));
          }
          case "inSession" -> {
            names(brands.findById(id).orElseThrow());
            yield cache.lazy(() -> load(names(brands.findById(id).orElseThrow())));
          }
          case "page" ->
              cache.lazy(
                  () -> load(products.findAll(Pageable.ofSize(99)).map(Product::getName).toList()));
          case "shelf" -> cache.lazy(() -> load(new Shelf(id)));
          case "stream" ->
              cache.lazy(
                  () ->
                      load(
                          sql
                              .queryForList(
                                  "select name from product where brand_id = ?", String.class, id)
                              .stream()
                              .sorted()));
          default -> throw new IllegalArgumentException(how);
        });
    return view;
  }

  private static List<String> names(Brand brand) {
    return brand.getProducts().stream().map(each -> brand.getName() + each.getName()).toList();
  }

  @GetMapping("/failing/{how}")
  String failing(@PathVariable String how, @RequestParam boolean lazy, Model model) {
    model.addAttribute("value", lazy ? cache.lazy(() -> fail(how)) : fail(how));
    return "long";
  }

  @GetMapping("/failing/async/{how}")
  Callable<String> failingLater(@PathVariable String how, @RequestParam boolean lazy, Model model) {
    return () -> failing(how, lazy, model);
  }

  @GetMapping("/progress")
  void progress(HttpServletResponse response) throws IOException {
    response.setContentType("text/html");
    PrintWriter out = response.getWriter();
    out.print("sent ");
    out.flush();
    out.print(response.isCommitted());
  }

  /** The persistence context gives the lazy query the object that the controller has marked. */
  @GetMapping("/marked")
  String marked(@RequestParam boolean mark, Principal user, Model model) {
    entities.find(Notice.class, 1L).setReader(mark ? user.getName() : null);
    model.addAttribute(
        "value",
        cache.lazy(() -> load(entities.createQuery("from Notice", Notice.class).getResultList())));
    return "readers";
  }

  /**
   * As a data binder would, it writes one visitor's text into a loaded entity and saves nothing.
   */
  @GetMapping("/bound/{how}")
  String bound(@PathVariable String how, Principal user, Model model) {
    entities.find(Notice.class, 2L).setText(user.getName());
    String query = "from Notice where id = 2";
    model.addAttribute(
        "value",
        how.equals("entity")
            ? cache.lazy(() -> load(entities.createQuery(query, Notice.class).getSingleResult()))
            : cache.lazy(
                () ->
                    load(
                        Map.of(
                            "text",
                            entities
                                .createQuery(query, Notice.class)
                                .getSingleResult()
                                .getText()))));
    return "text";
  }

  /** Its getter asks for the user only the first time. */
  public static class Greeting {
    private String text;

    public String getText() {
      text = text != null ? text : "Hello " + signedIn();
      return text;
    }
  }

  @GetMapping("/remembering/{view}")
  String remembering(@PathVariable String view, Model model) {
    model.addAttribute("value", cache.lazy(() -> load(new Greeting())));
    return view;
  }

  private String fail(String how) {
    return switch (how) {
      case "missing" -> throw new ResponseStatusException(HttpStatus.NOT_FOUND, "No such post");
      case "handled" -> throw new Sold();
      case "denied" -> notes.secret();
      default -> throw new IllegalStateException("unhandled");
    };
  }

  @ExceptionHandler(Sold.class)
  @ResponseStatus(HttpStatus.GONE)
  String sold() {
    return "sold";
  }
}
