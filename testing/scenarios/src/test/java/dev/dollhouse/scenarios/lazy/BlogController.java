package dev.dollhouse.scenarios.lazy;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.scenarios.lazy.Blog.Post;
import dev.dollhouse.servlet.Caching;
import jakarta.servlet.Filter;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.context.annotation.RequestScope;
import org.springframework.web.context.annotation.SessionScope;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.view.json.MappingJackson2JsonView;

/** Each page under {@code /lazy} has a twin under {@code /eager}, or a mistake for dev mode. */
@Controller
class BlogController {
  private final FragmentCache cache;
  private final Blog blog;
  private final Blog archive;
  @Autowired private Drafts drafts;
  @Autowired private Reader reader;

  BlogController(
      ServletContext context, @Qualifier("blog") Blog blog, @Qualifier("archive") Blog archive) {
    this.cache = Caching.cache(context);
    this.blog = blog;
    this.archive = archive;
  }

  @Bean
  static Blog blog() {
    return new Blog("Post");
  }

  @Bean
  @SessionScope
  static Drafts drafts() {
    return new Drafts();
  }

  @Bean
  @RequestScope
  static Reader reader(HttpServletRequest request) {
    return new Reader(request.getRemoteUser());
  }

  static class Drafts {
    private int count;

    void add() {
      count++;
    }

    List<Post> summary() {
      return List.of(new Post(1, count + " drafts"));
    }
  }

  static class Reader {
    private final String name;

    Reader(String name) {
      this.name = name;
    }

    List<Post> picks() {
      return List.of(new Post(1, "for " + name));
    }
  }

  @RequestMapping("/lazy/drafts")
  String showDrafts(@RequestParam("add") boolean add, Model model) {
    if (add) {
      drafts.add();
    }
    model.addAttribute("posts", cache.lazy(() -> drafts.summary()));
    return "list";
  }

  @RequestMapping("/lazy/picks")
  String picks(@RequestParam("early") boolean early, Model model) {
    if (early) {
      reader.picks();
    }
    model.addAttribute("posts", cache.lazy(() -> reader.picks()));
    return "list";
  }

  @Bean
  static Blog archive() {
    return new Blog("Old");
  }

  /** Hands the site's user to Spring Security. */
  @Bean
  static Filter security() {
    return (request, response, chain) -> {
      String user = ((HttpServletRequest) request).getRemoteUser();
      SecurityContextHolder.getContext()
          .setAuthentication(user == null ? null : new TestingAuthenticationToken(user, ""));
      try {
        chain.doFilter(request, response);
      } finally {
        SecurityContextHolder.clearContext();
      }
    };
  }

  @RequestMapping("/lazy/posts")
  String posts(
      @RequestParam("page") int page,
      @RequestParam(name = "view", defaultValue = "list") String view,
      Model model) {
    model.addAttribute("posts", cache.lazy(() -> blog.page(page)));
    return view;
  }

  @RequestMapping("/lazy/either")
  String either(@RequestParam("old") boolean old, Model model) {
    Blog chosen = old ? archive : blog;
    model.addAttribute("posts", cache.lazy(() -> chosen.page(1)));
    return "list";
  }

  @RequestMapping("/lazy/issue")
  String issue(@RequestParam("day") int day, Model model) {
    model.addAttribute("issue", cache.lazy(() -> blog.issue(day)));
    return "issue";
  }

  @RequestMapping("/lazy/mine")
  String mine(Model model) {
    model.addAttribute("posts", cache.lazy(blog::mine));
    return "list";
  }

  @RequestMapping("/lazy/search")
  String search(@RequestParam("q") String text, Model model) {
    model.addAttribute("posts", cache.lazy(() -> List.of(blog.post(text))));
    return "list";
  }

  @RequestMapping("/lazy/json")
  ModelAndView json() {
    return new ModelAndView(new MappingJackson2JsonView(), "posts", cache.lazy(() -> blog.page(1)));
  }

  @RequestMapping("/lazy/redirect")
  String redirect(Model model) {
    model.addAttribute("posts", cache.lazy(() -> blog.page(1)));
    return "redirect:/lazy/mine";
  }

  @RequestMapping("/lazy/fail")
  String failLazily(
      @RequestParam("how") String how,
      @RequestParam("view") String view,
      Model model,
      HttpServletResponse response) {
    response.setHeader("X-Section", "blog");
    model.addAttribute("posts", cache.lazy(() -> blog.fail(how)));
    model.addAttribute("title", "Posts");
    return view;
  }

  @RequestMapping("/eager/fail")
  String fail(@RequestParam("how") String how, Model model, HttpServletResponse response)
      throws SQLException {
    response.setHeader("X-Section", "blog");
    model.addAttribute("posts", blog.fail(how));
    return "list";
  }

  @ExceptionHandler
  ResponseEntity<Map<String, String>> locked(SQLException error) {
    return ResponseEntity.status(HttpStatus.LOCKED).body(Map.of("error", error.getMessage()));
  }

  @ExceptionHandler(Blog.Draft.class)
  @ResponseStatus(HttpStatus.FORBIDDEN)
  ModelAndView draft() {
    return new ModelAndView("sorry", "why", "a draft");
  }

  @RequestMapping("/eager/posts")
  String eager(
      @RequestParam("page") int page,
      @RequestParam(name = "view", defaultValue = "list") String view,
      Model model) {
    model.addAttribute("posts", blog.page(page));
    return view;
  }

  @RequestMapping("/eager/chained")
  ModelAndView chained() {
    List<Post> posts = blog.find("tea").stream().toList();
    return new ModelAndView("list").addObject("posts", posts);
  }

  @RequestMapping("/eager/tested")
  String tested(Model model) {
    List<Post> posts = blog.page(1);
    model.addAttribute("posts", posts);
    return posts.isEmpty() ? "sorry" : "list";
  }

  @RequestMapping("/eager/writing")
  String writing(Model model) {
    model.addAttribute("posts", blog.visit());
    return "list";
  }

  @RequestMapping("/eager/caught")
  String caught(Model model) {
    try {
      model.addAttribute("posts", blog.page(1));
      return "list";
    } catch (Blog.Deleted e) {
      return "sorry";
    }
  }

  @RequestMapping("/eager/constant")
  String constant(Model model) {
    model.addAttribute("other", blog.page(1));
    model.addAttribute("posts", List.of(new Post(1, "Fixed")));
    return "list";
  }
}
