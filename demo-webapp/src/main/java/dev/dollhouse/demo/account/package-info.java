/** Signing in, roles and CSRF tokens. Start at {@link dev.dollhouse.demo.account.AccountFilter}. */
@NullMarked
package dev.dollhouse.demo.account;

import org.jspecify.annotations.NullMarked;
