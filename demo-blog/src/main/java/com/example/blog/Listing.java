package com.example.blog;

import java.util.List;

/** One page of a list of posts. The first has the number 1. */
public record Listing(List<Teaser> posts, int number, int pages) {}
