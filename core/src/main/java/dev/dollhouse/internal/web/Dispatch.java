package dev.dollhouse.internal.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** The request and response that the running servlet was given. */
public record Dispatch(HttpServletRequest request, HttpServletResponse response) {}
