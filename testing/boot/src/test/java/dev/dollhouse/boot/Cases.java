package dev.dollhouse.boot;

import java.time.Instant;
import java.time.ZonedDateTime;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolderStrategy;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

/** Serves the templates under {@code cases}, which reach this bean as {@code @cases}. */
@Controller("cases")
public class Cases {
  private final SecurityContextHolderStrategy strategy =
      SecurityContextHolder.getContextHolderStrategy();

  @GetMapping({"/cases/{name}", "/admin/cases/{name}"})
  String view(@PathVariable String name) {
    return "cases/" + name;
  }

  public String user() {
    return SecurityContextHolder.getContext().getAuthentication().getName();
  }

  public String userFromField() {
    return strategy.getContext().getAuthentication().getName();
  }

  public ZonedDateTime opening() {
    return Instant.parse("2030-03-01T12:00:00Z")
        .atZone(LocaleContextHolder.getTimeZone().toZoneId());
  }
}
