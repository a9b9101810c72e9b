package dev.dollhouse.scenarios.reads.shop;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.config.annotation.web.configuration.WebSecurityCustomizer;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.authority.SimpleGrantedAuthority;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.oauth2.client.authentication.OAuth2AuthenticationToken;
import org.springframework.security.oauth2.core.oidc.OidcIdToken;
import org.springframework.security.oauth2.core.oidc.user.DefaultOidcUser;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.expression.DefaultWebSecurityExpressionHandler;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.thymeleaf.extras.springsecurity6.dialect.SpringSecurityDialect;

/** Spring Security with public pages. Signing in takes no password. */
@Configuration(proxyBeanMethods = false)
@EnableWebSecurity
@RestController
class Security {
  @Bean
  SecurityFilterChain chain(HttpSecurity http) throws Exception {
    return http.authorizeHttpRequests(requests -> requests.anyRequest().permitAll())
        .addFilterAfter(Ctx::filter, AuthorizationFilter.class)
        .build();
  }

  /** Ann owns the shop, which her authorities do not say. */
  @Bean
  WebSecurityCustomizer ownersExpressionHandler() {
    var handler = new DefaultWebSecurityExpressionHandler();
    handler.setRoleHierarchy(
        granted -> {
          List<GrantedAuthority> reachable = new ArrayList<>(granted);
          if (Ctx.user().equals("ann")) {
            reachable.add(new SimpleGrantedAuthority("ROLE_OWNER"));
          }
          return reachable;
        });
    return web -> web.expressionHandler(handler);
  }

  @Bean
  SpringSecurityDialect securityDialect() {
    return new SpringSecurityDialect();
  }

  @GetMapping("/sign-in")
  void signIn(
      @RequestParam("name") String name, HttpServletRequest request, HttpServletResponse response) {
    var account = new Account(name);
    save(
        UsernamePasswordAuthenticationToken.authenticated(account, "", account.getAuthorities()),
        request,
        response);
  }

  /** Every issuer has a user with the subject 42. */
  @GetMapping("/sign-in/oidc")
  void signInWith(
      @RequestParam("issuer") String issuer,
      HttpServletRequest request,
      HttpServletResponse response) {
    var token =
        OidcIdToken.withTokenValue("token")
            .issuer("https://" + issuer + ".test")
            .subject("42")
            .claim("email", "someone@" + issuer + ".test")
            .build();
    var user = new DefaultOidcUser(AuthorityUtils.createAuthorityList("ROLE_USER"), token);
    save(new OAuth2AuthenticationToken(user, user.getAuthorities(), issuer), request, response);
  }

  @GetMapping("/profile")
  void editProfile(@AuthenticationPrincipal Account account, @RequestParam("name") String name) {
    account.setDisplayName(name);
  }

  private static void save(
      Authentication user, HttpServletRequest request, HttpServletResponse response) {
    new HttpSessionSecurityContextRepository()
        .saveContext(new SecurityContextImpl(user), request, response);
  }
}
