package com.example.shop;

import org.springframework.stereotype.Controller;
import org.springframework.validation.BindingResult;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

@Controller
@RequestMapping("/order")
class OrderController {
  /** Shows the form, filled in from the URL's parameters. */
  @GetMapping
  String form(@ModelAttribute Order order, BindingResult errors) {
    return "order";
  }

  @PostMapping
  String submit(@ModelAttribute Order order, BindingResult errors, RedirectAttributes flash) {
    if (order.getName().isBlank()) {
      errors.rejectValue("name", "required");
    }
    if (errors.hasErrors()) {
      return "order";
    }
    flash.addFlashAttribute("notice", "Thank you, " + order.getName());
    return "redirect:/catalog";
  }
}
