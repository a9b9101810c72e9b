package com.example.blog;

import dev.dollhouse.FragmentCache;
import java.security.Principal;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;

/**
 * The pages that readers see. Each query is wrapped in {@code cache.lazy}, so it runs only if a
 * block that shows its result is a miss.
 */
@Controller
public class PageController {
  private final Reading blog;
  private final FragmentCache cache;

  PageController(Reading blog, FragmentCache cache) {
    this.blog = blog;
    this.cache = cache;
  }

  @ModelAttribute
  void sidebar(Model model) {
    model.addAttribute("newestPosts", cache.lazy(blog::newestPosts));
    model.addAttribute("mostRead", cache.lazy(blog::mostRead));
    model.addAttribute("newestComments", cache.lazy(blog::newestComments));
    model.addAttribute("tags", cache.lazy(blog::tags));
  }

  @GetMapping({"/", "/tags/{tag}"})
  String list(
      @PathVariable(required = false) @Nullable String tag,
      @RequestParam(defaultValue = "1") int page,
      Model model) {
    model.addAttribute("tag", tag);
    model.addAttribute("listing", cache.lazy(() -> blog.list(tag, page)));
    return "list";
  }

  @GetMapping("/posts/{slug}")
  String post(@PathVariable String slug, Model model) {
    model.addAttribute("slug", slug);
    model.addAttribute("article", cache.lazy(() -> blog.article(slug)));
    model.addAttribute("comments", cache.lazy(() -> blog.commentsOn(slug)));
    return "post";
  }

  @GetMapping("/desk")
  String desk(Principal user, Model model) {
    String author = user.getName();
    model.addAttribute("drafts", cache.lazy(() -> blog.postsBy(author, false)));
    model.addAttribute("published", cache.lazy(() -> blog.postsBy(author, true)));
    return "desk";
  }
}
