package com.example.libraries;

import org.springframework.data.annotation.Id;

/** A row of the one table. */
public record Product(@Id Long id, String slug, String name) {}
