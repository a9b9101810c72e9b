package dev.dollhouse.demo;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a test with the path of the Thymeleaf lists, and again with that of the JSP lists. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@ValueSource(strings = {"/categories/", "/jsp/categories/"})
@interface InBothViews {}
