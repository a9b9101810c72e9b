package com.example.blog;

import java.time.LocalDate;

/** A post as a list shows it. */
public record Teaser(
    long id,
    String slug,
    String title,
    String summary,
    LocalDate written,
    String authorName,
    int comments) {}
