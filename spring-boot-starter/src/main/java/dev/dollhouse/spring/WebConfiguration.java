package dev.dollhouse.spring;

import static jakarta.servlet.DispatcherType.ASYNC;
import static jakarta.servlet.DispatcherType.ERROR;
import static jakarta.servlet.DispatcherType.FORWARD;
import static jakarta.servlet.DispatcherType.INCLUDE;
import static jakarta.servlet.DispatcherType.REQUEST;

import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.web.AddressFilter;
import dev.dollhouse.jsp.JspInitializer;
import dev.dollhouse.servlet.StartFilter;
import dev.dollhouse.servlet.WatchFilter;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletContext;
import java.util.EnumSet;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.AbstractFilterRegistrationBean;
import org.springframework.boot.web.servlet.FilterRegistration;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.boot.web.servlet.ServletContextInitializerBeans;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.PriorityOrdered;

/** Registers the filters as beans, so that MockMvc finds them too. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnClass(name = "jakarta.servlet.Filter")
final class WebConfiguration {
  @Bean
  @ConditionalOnMissingBean(
      value = StartFilter.class,
      parameterizedContainer = FilterRegistrationBean.class)
  FilterRegistrationBean<StartFilter> dollhouseStart(FragmentCache cache) {
    return new First(new StartFilter(cache));
  }

  /**
   * Among the filters with the highest precedence, this one runs after the registration beans and
   * before the plain filter beans.
   */
  @Bean
  FilterRegistrationBean<AddressFilter> dollhouseAddress(FragmentCache cache) {
    var registration = new FilterRegistrationBean<>(new AddressFilter());
    registration.setOrder(Ordered.HIGHEST_PRECEDENCE);
    registration.setEnabled(cache.engine().cdn() != null);
    return registration;
  }

  /** A separate class, since Spring cannot read its annotations without the Servlet API. */
  @Configuration(proxyBeanMethods = false)
  static class Last {
    /**
     * A plain filter bean, since MockMvc would run a registration bean before the plain filters
     * with the same order.
     */
    @Bean
    @ConditionalOnMissingBean(parameterizedContainer = FilterRegistrationBean.class)
    @FilterRegistration(
        servletNames = "*",
        matchAfter = true,
        dispatcherTypes = {REQUEST, FORWARD, INCLUDE, ERROR, ASYNC})
    WatchFilter dollhouseWatch(FragmentCache cache, ListableBeanFactory beans) {
      return WatchFilter.forAllServletsByName(cache, name -> comesEarlier(name, beans));
    }

    /**
     * Tells whether the named filter runs before the watch filter. It does, unless it is registered
     * later and also has {@code matchAfter}.
     */
    private static boolean comesEarlier(String name, ListableBeanFactory beans) {
      boolean madeLater = false;
      for (ServletContextInitializer each : new ServletContextInitializerBeans(beans)) {
        if (each instanceof AbstractFilterRegistrationBean<?> registration) {
          if (name.equals(registration.getFilterName())) {
            return !(madeLater && registration.isMatchAfter());
          }
          madeLater |= registration.getFilter() instanceof WatchFilter;
        }
      }
      return false;
    }
  }

  @Bean
  CacheAttribute dollhouseAttribute(FragmentCache cache, ObjectProvider<ServletContext> context) {
    return new CacheAttribute(cache, context);
  }

  /**
   * Runs even before the application's filters with the highest precedence, so that their reads are
   * seen.
   */
  private static final class First extends FilterRegistrationBean<StartFilter>
      implements PriorityOrdered {
    First(StartFilter filter) {
      super(filter);
      setOrder(HIGHEST_PRECEDENCE);
      setDispatcherTypes(EnumSet.allOf(DispatcherType.class));
    }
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
