package com.example.blog;

import java.time.Clock;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.web.SecurityFilterChain;

/** Starts the blog. */
@SpringBootApplication
public class BlogApplication {
  public static void main(String[] args) {
    SpringApplication.run(BlogApplication.class, args);
  }

  @Bean
  Clock clock() {
    return Clock.systemUTC();
  }

  @Bean
  SecurityFilterChain security(HttpSecurity http) throws Exception {
    return http.authorizeHttpRequests(
            requests ->
                requests
                    .requestMatchers("/desk/**")
                    .hasRole("AUTHOR")
                    .requestMatchers("/posts/*/comments")
                    .authenticated()
                    .anyRequest()
                    .permitAll())
        .formLogin(Customizer.withDefaults())
        .logout(logout -> logout.logoutSuccessUrl("/"))
        .build();
  }

  @Bean
  UserDetailsService users(AccountMapper accounts) {
    return name ->
        accounts
            .find(name)
            .map(
                each ->
                    User.withUsername(each.username())
                        .password(each.password())
                        .roles(each.role())
                        .build())
            .orElseThrow(() -> new UsernameNotFoundException(name));
  }
}
