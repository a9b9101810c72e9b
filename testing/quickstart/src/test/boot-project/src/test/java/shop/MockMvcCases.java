package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.mock.web.MockHttpServletResponse;
import org.springframework.test.web.servlet.MockMvc;

abstract class MockMvcCases {
  @Autowired MockMvc mvc;
  @Autowired Gate gate;

  @Test
  void blocksAreCachedAndHolesAreNot() throws Exception {
    send("/thymeleaf?wood=Oak&version=1&cart=1");
    assertThat(send("/thymeleaf?wood=Elm&version=1&cart=2").getContentAsString())
        .contains("Oak chair", "2 in your cart");
  }

  @Test
  void aPageIsCachedBehindTheApplicationsFilters() throws Exception {
    String page = "/products/all?wood=Ash&version=2&cart=0";
    send(page);
    assertThat(send(page).getHeader("Cache-Status")).contains("hit");
    gate.closed = true;
    try {
      assertThat(send(page).getStatus()).isEqualTo(403);
    } finally {
      gate.closed = false;
    }
  }

  @Test
  void devToolsLeavesATestInProdMode() throws Exception {
    assertThat(send("/setup").getContentAsString()).contains("dev=false oneCache=true");
  }

  private MockHttpServletResponse send(String url) throws Exception {
    return mvc.perform(get(url)).andReturn().getResponse();
  }
}
