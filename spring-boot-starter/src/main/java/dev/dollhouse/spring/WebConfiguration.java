package dev.dollhouse.spring;

import static jakarta.servlet.DispatcherType.ASYNC;
import static jakarta.servlet.DispatcherType.ERROR;
import static jakarta.servlet.DispatcherType.FORWARD;
import static jakarta.servlet.DispatcherType.INCLUDE;
import static jakarta.servlet.DispatcherType.REQUEST;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.jsp.JspInitializer;
import dev.dollhouse.servlet.StartFilter;
import dev.dollhouse.servlet.WatchFilter;
import jakarta.servlet.ServletContext;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.FilterRegistration;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;

/** Registers the filters as beans, so that MockMvc finds them too. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
final class WebConfiguration {
  @Bean
  @ConditionalOnMissingBean(parameterizedContainer = FilterRegistrationBean.class)
  @FilterRegistration(
      order = Ordered.HIGHEST_PRECEDENCE,
      dispatcherTypes = {REQUEST, FORWARD, INCLUDE, ERROR, ASYNC})
  StartFilter dollhouseStart(FragmentCache cache) {
    return new StartFilter(cache);
  }

  @Bean
  @ConditionalOnMissingBean(parameterizedContainer = FilterRegistrationBean.class)
  @FilterRegistration(
      servletNames = "*",
      matchAfter = true,
      dispatcherTypes = {REQUEST, FORWARD, INCLUDE, ERROR, ASYNC})
  WatchFilter dollhouseWatch(FragmentCache cache) {
    return WatchFilter.forAllServletsByName(cache);
  }

  /** Publishes the cache where {@code Caching.cache} and the JSP tags look for it. */
  @Bean
  InitializingBean dollhouseAttribute(FragmentCache cache, ObjectProvider<ServletContext> context) {
    return () ->
        context.ifAvailable(found -> found.setAttribute(FragmentCache.class.getName(), cache));
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = {"dev.dollhouse.jsp.JspInitializer", "jakarta.servlet.jsp.JspFactory"})
  static class Jsp {
    /** An embedded server does not look for initializers. */
    @Bean
    ServletContextInitializer dollhouseJsp() {
      return context -> new JspInitializer().onStartup(null, context);
    }
  }
}
