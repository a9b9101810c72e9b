package dev.dollhouse.scenarios.reads.shop;

import jakarta.persistence.EntityManagerFactory;
import java.time.Instant;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.context.support.ReloadableResourceBundleMessageSource;
import org.springframework.format.FormatterRegistry;
import org.springframework.orm.jpa.support.OpenEntityManagerInViewInterceptor;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** A shop on Spring MVC, Spring Security and Hibernate, whose session stays open in views. */
@Configuration(proxyBeanMethods = false)
@Import({
  Database.class,
  Security.class,
  Auth.class,
  Cart.class,
  Catalog.class,
  Directory.class,
  Offers.class,
  Settings.class,
  Slogans.class
})
@RestController
public class ShopApplication implements WebMvcConfigurer {
  private final EntityManagerFactory factory;
  private final Cart cart;

  ShopApplication(EntityManagerFactory factory, Cart cart) {
    this.factory = factory;
    this.cart = cart;
  }

  /** Reads {@code messages.properties} in the web root, until its cache is cleared. */
  @Bean
  static ReloadableResourceBundleMessageSource messageSource() {
    var messages = new ReloadableResourceBundleMessageSource();
    messages.setBasename("/messages");
    messages.setFallbackToSystemLocale(false);
    return messages;
  }

  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    var openInView = new OpenEntityManagerInViewInterceptor();
    openInView.setEntityManagerFactory(factory);
    registry.addWebRequestInterceptor(openInView);
  }

  @Override
  public void addFormatters(FormatterRegistry registry) {
    registry.addConverter(
        Money.class,
        String.class,
        money -> money.amount() + (Ctx.user().equals("ann") ? " EUR" : " USD"));
    registry.addConverter(
        Instant.class,
        String.class,
        instant ->
            instant.atZone(LocaleContextHolder.getTimeZone().toZoneId()).toLocalTime().toString());
  }

  @GetMapping("/cart/add")
  void addToCart() {
    cart.add();
  }
}
