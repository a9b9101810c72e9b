package com.example.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.blog.Reading;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.Principal;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.context.annotation.Bean;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.templateresolver.ClassLoaderTemplateResolver;
import org.thymeleaf.templateresolver.ITemplateResolver;
import org.thymeleaf.templateresource.ITemplateResource;
import org.thymeleaf.templateresource.StringTemplateResource;

/** The blog's pages without {@code cache.lazy} and {@code cache:ttl}. */
@Controller
class EagerPages {
  private final Reading blog;

  EagerPages(Reading blog) {
    this.blog = blog;
  }

  @Bean
  static BeanDefinitionRegistryPostProcessor withoutLazyPages() {
    return beans -> beans.removeBeanDefinition("pageController");
  }

  @Bean
  static ITemplateResolver defaultTemplateResolver() {
    return new ClassLoaderTemplateResolver() {
      @Override
      protected ITemplateResource computeTemplateResource(
          IEngineConfiguration configuration,
          String owner,
          String template,
          String resourceName,
          String encoding,
          Map<String, Object> attributes) {
        try {
          String source =
              new ClassPathResource("templates/" + template + ".html").getContentAsString(UTF_8);
          return new StringTemplateResource(source.replaceAll(" cache:ttl=\"\\w+\"", ""));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }

  @ModelAttribute
  void sidebar(Model model) {
    model.addAttribute("newestPosts", blog.newestPosts());
    model.addAttribute("mostRead", blog.mostRead());
    model.addAttribute("newestComments", blog.newestComments());
    model.addAttribute("tags", blog.tags());
  }

  @GetMapping({"/", "/tags/{tag}"})
  String list(
      @PathVariable(required = false) @Nullable String tag,
      @RequestParam(defaultValue = "1") int page,
      Model model) {
    model.addAttribute("tag", tag);
    model.addAttribute("listing", blog.list(tag, page));
    return "list";
  }

  @GetMapping("/posts/{slug}")
  String post(@PathVariable String slug, Model model) {
    model.addAttribute("slug", slug);
    model.addAttribute("article", blog.article(slug));
    model.addAttribute("comments", blog.commentsOn(slug));
    return "post";
  }

  @GetMapping("/desk")
  String desk(Principal user, Model model) {
    model.addAttribute("drafts", blog.postsBy(user.getName(), false));
    model.addAttribute("published", blog.postsBy(user.getName(), true));
    return "desk";
  }
}
