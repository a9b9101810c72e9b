package com.example.blog;

import java.security.Principal;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** The editor, and the handlers of all forms. */
@Controller
class FormController {
  private final Reading reading;
  private final Writing writing;

  FormController(Reading reading, Writing writing) {
    this.reading = reading;
    this.writing = writing;
  }

  @PostMapping("/posts/{slug}/comments")
  String comment(Principal user, @PathVariable String slug, @RequestParam String body) {
    writing.comment(user.getName(), slug, body);
    return "redirect:/posts/{slug}";
  }

  @GetMapping({"/desk/posts", "/desk/posts/{slug}"})
  String editor(@PathVariable(required = false) @Nullable String slug, Model model) {
    model.addAttribute("slug", slug);
    model.addAttribute("editing", true);
    model.addAttribute("form", slug == null ? PostForm.EMPTY : PostForm.of(reading.article(slug)));
    return "editor";
  }

  @PostMapping("/desk/posts")
  String create(Principal user, PostForm form, RedirectAttributes redirect) {
    redirect.addAttribute("slug", writing.create(user.getName(), form));
    return "redirect:/posts/{slug}";
  }

  @PostMapping("/desk/posts/{slug}")
  String edit(Principal user, @PathVariable String slug, PostForm form) {
    writing.edit(user.getName(), slug, form);
    return "redirect:/posts/{slug}";
  }

  @PostMapping("/desk/posts/{slug}/delete")
  String delete(Principal user, @PathVariable String slug) {
    writing.delete(user.getName(), slug);
    return "redirect:/desk";
  }

  @PostMapping("/desk/name")
  String rename(Principal user, @RequestParam String name) {
    writing.rename(user.getName(), name);
    return "redirect:/desk";
  }
}
