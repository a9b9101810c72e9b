package com.example.blog;

/** A link to a post. */
public record Link(String slug, String title) {}
