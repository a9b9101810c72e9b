package com.example.blog;

import java.time.LocalDate;

/** A comment, with the post that it is on. */
public record Comment(
    long id,
    long postId,
    String body,
    LocalDate written,
    String authorName,
    String slug,
    String title) {}
