/** Signing in, roles and CSRF tokens. */
@NullMarked
package dev.dollhouse.demo.account;

import org.jspecify.annotations.NullMarked;
