package com.example.blog;

/** A tag, and how many published posts have it. */
public record TagCount(String name, int posts) {}
