package dev.dollhouse.demo.account;

/**
 * What templates see as {@code _csrf}. Dollhouse knows that name, and an interface with this method
 * lets it store a form with a slot for the token, which it fills on each request.
 */
public interface CsrfToken {
  String getToken();
}
