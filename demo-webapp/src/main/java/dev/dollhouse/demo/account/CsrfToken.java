package dev.dollhouse.demo.account;

/**
 * What templates see as {@code _csrf}. Dollhouse recognizes a token by that name and by an
 * interface with {@code getToken()}. It stores a form without the token, and fills in each
 * visitor's own on a hit.
 */
public interface CsrfToken {
  String getToken();
}
