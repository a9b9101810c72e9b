package com.example.blog;

import java.util.List;

/** A post with its tags. */
public record Article(Post post, List<String> tags) {}
