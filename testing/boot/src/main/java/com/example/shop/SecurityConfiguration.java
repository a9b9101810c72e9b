package com.example.shop;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.security.web.SecurityFilterChain;

@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
  @Bean
  SecurityFilterChain chain(HttpSecurity http) throws Exception {
    return http.authorizeHttpRequests(
            requests ->
                requests.requestMatchers("/admin/**").hasRole("ADMIN").anyRequest().permitAll())
        .formLogin(Customizer.withDefaults())
        .httpBasic(Customizer.withDefaults())
        .rememberMe(Customizer.withDefaults())
        .build();
  }

  /** Uses bcrypt's lowest cost, since the tests sign in often. */
  @Bean
  PasswordEncoder passwords() {
    return new BCryptPasswordEncoder(4);
  }

  @Bean
  UserDetailsService users(PasswordEncoder passwords) {
    User.UserBuilder user = User.builder().password(passwords.encode("secret"));
    return new InMemoryUserDetailsManager(
        user.username("ann").roles("ADMIN").build(),
        user.username("ada").roles("ADMIN").build(),
        user.username("ben").roles("CUSTOMER").build(),
        user.username("bob").roles("CUSTOMER").build());
  }
}
