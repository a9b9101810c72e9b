package dev.dollhouse.scenarios.generated;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.dollhouse.scenarios.site.Login;
import java.net.URLEncoder;
import org.springframework.mock.web.MockHttpServletRequest;

/** Who asks for which page. The user is "guest" when nobody is signed in; the rest may be "". */
record Visit(String page, String user, String theme, String query) {
  static Visit choose(Choices choices) {
    return new Visit(
        choices.among(Templates.PAGES),
        choices.among("guest", "ann", "ada", "ben"),
        choices.among("", "", "dark", "light"),
        choices.among("", "", "", "bed", "<cot>"));
  }

  MockHttpServletRequest request() {
    var request = new MockHttpServletRequest("GET", "/" + page);
    if (!theme.isEmpty()) {
      request.getSession().setAttribute("theme", theme);
    }
    if (!query.isEmpty()) {
      request.setParameter("q", query);
      request.setQueryString("q=" + URLEncoder.encode(query, UTF_8));
    }
    return request;
  }

  Login login() {
    return switch (user) {
      case "guest" -> null;
      case "ben" -> new Login(user, user);
      default -> new Login(user, user, "admin");
    };
  }
}
