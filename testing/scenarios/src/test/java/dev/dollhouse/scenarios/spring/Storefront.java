package dev.dollhouse.scenarios.spring;

import java.time.Instant;
import java.util.Locale;
import org.springframework.context.MessageSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.context.support.StaticMessageSource;
import org.springframework.format.FormatterRegistry;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.validation.BindingResult;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.LocaleResolver;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.i18n.CookieLocaleResolver;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** Spring MVC with messages, a formatter, a locale cookie and a few real handler methods. */
@Controller
class Storefront implements WebMvcConfigurer {
  @Bean
  static MessageSource messageSource() {
    var messages = new StaticMessageSource();
    messages.addMessage("welcome", Locale.ENGLISH, "Welcome, {0}");
    messages.addMessage("welcome", Locale.GERMAN, "Willkommen, {0}");
    messages.addMessage("typeMismatch", Locale.ENGLISH, "Not a number");
    return messages;
  }

  /** Reads a cookie such as {@code locale=de/Europe/Berlin}. */
  @Bean
  static LocaleResolver localeResolver() {
    var resolver = new CookieLocaleResolver("locale");
    resolver.setDefaultLocale(Locale.ENGLISH);
    return resolver;
  }

  @Override
  public void addFormatters(FormatterRegistry registry) {
    registry.addConverter(
        Instant.class,
        String.class,
        instant ->
            instant.atZone(LocaleContextHolder.getTimeZone().toZoneId()).toLocalTime().toString());
  }

  @GetMapping("/search")
  String search(
      @ModelAttribute("search") Search search, BindingResult result, @RequestParam String view) {
    return "forms/" + view;
  }

  @GetMapping("/basket/total")
  String basketTotal(@RequestParam int total, Model model) {
    model.addAttribute("total", total);
    return "mvc/basket :: total";
  }

  @GetMapping("/save")
  String save(RedirectAttributes redirect) {
    redirect.addFlashAttribute("notice", "Saved");
    return "redirect:/pages/mvc/notice";
  }
}
