package dev.dollhouse.internal.block;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** States a method's effect on nullness, in the form that NullAway reads. */
@Retention(RetentionPolicy.SOURCE)
@interface Contract {
  String value();
}
