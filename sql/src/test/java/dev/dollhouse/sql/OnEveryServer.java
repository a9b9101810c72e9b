package dev.dollhouse.sql;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a test once for each {@link Server}. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@EnumSource(Server.class)
@interface OnEveryServer {}
