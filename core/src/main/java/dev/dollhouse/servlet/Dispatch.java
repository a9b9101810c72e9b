package dev.dollhouse.servlet;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** The request and response that the running servlet was given. */
record Dispatch(HttpServletRequest request, HttpServletResponse response) {}
