package dev.dollhouse.scenarios.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.scenarios.site.Visitor;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.context.SecurityContextHolderFilter;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.thymeleaf.extras.springsecurity6.dialect.SpringSecurityDialect;

/** Spring Security with public pages and Basic sign-in. Ann and Ada are admins. */
@Configuration(proxyBeanMethods = false)
@EnableWebSecurity
class Secured {
  private static final String PASSWORD = "secret";

  static Visitor signIn(Visitor visitor, String name) {
    byte[] credentials = (name + ":" + PASSWORD).getBytes(UTF_8);
    return visitor.header(
        "Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
  }

  /** Asserts that each guest has a hit, with a CSRF token that works for that guest alone. */
  static void assertHitsHaveOwnTokens(String view, Supplier<Visitor> guests) {
    guests.get().get(view).wasMiss();

    for (Visitor visitor : List.of(guests.get(), guests.get())) {
      String token = visitor.get(view).wasHit().find("([\\w-]{90,})");

      visitor.send("POST", view + "?_csrf=" + token).succeeded();
      assertThat(guests.get().send("POST", view + "?_csrf=" + token).status()).isEqualTo(403);
    }
  }

  @Bean
  SecurityFilterChain chain(HttpSecurity http) throws Exception {
    return http.authorizeHttpRequests(
            requests ->
                requests
                    .requestMatchers(PathPatternRequestMatcher.withDefaults().matcher("/admin/**"))
                    .hasRole("ADMIN")
                    .anyRequest()
                    .permitAll())
        .httpBasic(Customizer.withDefaults())
        .addFilterBefore(Secured::behindProxy, SecurityContextHolderFilter.class)
        .build();
  }

  /** Takes the client's address from a header, as an application behind a proxy does. */
  private static void behindProxy(
      ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String client = ((HttpServletRequest) request).getHeader("X-Client");
    chain.doFilter(
        new HttpServletRequestWrapper((HttpServletRequest) request) {
          @Override
          public String getRemoteAddr() {
            return client != null ? client : super.getRemoteAddr();
          }
        },
        response);
  }

  @Bean
  UserDetailsService users() {
    return name ->
        User.withUsername(name)
            .password("{noop}" + PASSWORD)
            .roles(Set.of("ann", "ada").contains(name) ? "ADMIN" : "CUSTOMER")
            .build();
  }

  @Bean
  SpringSecurityDialect securityDialect() {
    return new SpringSecurityDialect();
  }

  @Bean
  CurrentUser currentUser() {
    return new CurrentUser();
  }

  /** Finds the user without touching the request. */
  public static final class CurrentUser {
    public String name() {
      return SecurityContextHolder.getContext().getAuthentication().getName();
    }
  }
}
