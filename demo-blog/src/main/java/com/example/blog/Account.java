package com.example.blog;

/** Someone who can sign in, as an {@code AUTHOR} or a {@code READER}. */
public record Account(String username, String password, String displayName, String role) {}
