package com.example.blog;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Counts the views of each post, and saves them ten at a time. */
@Component
class ViewCounter implements HandlerInterceptor, WebMvcConfigurer {
  private static final int BATCH = 10;

  private final Map<String, AtomicLong> views = new ConcurrentHashMap<>();
  private final Writing writing;

  ViewCounter(Writing writing) {
    this.writing = writing;
  }

  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(this).addPathPatterns("/posts/*");
  }

  @Override
  public void afterCompletion(
      HttpServletRequest request,
      HttpServletResponse response,
      Object handler,
      @Nullable Exception failure) {
    if (failure == null
        && response.getStatus() == HttpServletResponse.SC_OK
        && request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE)
            instanceof Map<?, ?> path
        && path.get("slug") instanceof String slug
        && views.computeIfAbsent(slug, unused -> new AtomicLong()).incrementAndGet() % BATCH == 0) {
      writing.addViews(slug, BATCH);
    }
  }
}
