package dev.dollhouse.scenarios.spring;

import dev.dollhouse.scenarios.models.Profile;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Scope;

/** Beans that templates call, which find the request for themselves. */
@Configuration(proxyBeanMethods = false)
class ViewBeans {
  @Bean
  Theme theme(HttpServletRequest currentRequest) {
    return new Theme(currentRequest);
  }

  @Bean
  @Scope("session")
  Profile sessionProfile(HttpServletRequest currentRequest) {
    return new Profile(currentRequest.getRemoteUser(), "basic");
  }

  @Bean
  @Scope("request")
  Profile requestProfile(HttpServletRequest currentRequest) {
    return new Profile(currentRequest.getRemoteUser(), "basic");
  }

  /** Reads a header through Spring's proxy for the current request. */
  public record Theme(HttpServletRequest currentRequest) {
    public String name() {
      return currentRequest.getHeader("X-Theme");
    }
  }
}
