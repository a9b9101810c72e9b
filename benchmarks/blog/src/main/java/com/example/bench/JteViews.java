package com.example.bench;

import static java.util.Objects.requireNonNull;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.PrintWriterOutput;
import gg.jte.resolve.ResourceCodeResolver;
import gg.jte.runtime.Constants;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.web.servlet.View;
import org.springframework.web.servlet.ViewResolver;

/** Renders the blog's pages with JTE templates, compiled beforehand as in production. */
class JteViews implements ViewResolver, Ordered {
  private static final List<String> PAGES = List.of("list.jte", "post.jte", "desk.jte");
  private static final Path CLASSES = Path.of("benchmarks", "blog", "target", "jte");

  private final TemplateEngine engine;

  JteViews() {
    TemplateEngine compiler =
        TemplateEngine.create(
            new ResourceCodeResolver("jte"),
            CLASSES,
            ContentType.Html,
            getClass().getClassLoader(),
            Constants.PACKAGE_NAME_PRECOMPILED);
    PAGES.forEach(compiler::prepareForRendering);
    engine =
        TemplateEngine.createPrecompiled(CLASSES, ContentType.Html, getClass().getClassLoader());
  }

  @Override
  public @Nullable View resolveViewName(String name, Locale locale) {
    String template = name + ".jte";
    return PAGES.contains(template) ? new Page(template) : null;
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE + 1;
  }

  private final class Page implements View {
    private final String template;

    Page(String template) {
      this.template = template;
    }

    @Override
    public String getContentType() {
      return "text/html;charset=UTF-8";
    }

    @Override
    public void render(
        @Nullable Map<String, ?> model, HttpServletRequest request, HttpServletResponse response)
        throws IOException {
      Map<String, Object> all = new HashMap<>(requireNonNull(model));
      all.put("request", request);
      response.setContentType(getContentType());
      engine.render(template, all, new PrintWriterOutput(response.getWriter()));
    }
  }
}
