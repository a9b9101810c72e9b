// A double click counts as one click. Its second half may land on the next page, where another
// button can be in the same place, such as the cart's next Remove.
document.addEventListener('click', event => {
  if (event.detail > 1 && event.target.closest('a, button')) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

// A form is not sent again while its answer is on the way, as it would be by pressing Enter twice.
// After a few seconds it can be, in case the visitor has stopped the request.
const RESEND_AFTER_MILLIS = 3000;
const sentAt = new WeakMap();

document.addEventListener('submit', event => {
  if (event.timeStamp - (sentAt.get(event.target) ?? -Infinity) < RESEND_AFTER_MILLIS) {
    event.preventDefault();
  } else {
    sentAt.set(event.target, event.timeStamp);
  }
});

// A refused form comes back scrolled to the top, where a phone does not show the reason.
const error = document.querySelector('form .error');
if (error) {
  document.querySelector(`[aria-describedby="${error.id}"]`)?.focus();
  error.scrollIntoView({ block: 'center' });
}

// Back can restore a page from the browser's memory in spite of no-store. A page with a token
// belongs to a session, which may have ended since.
addEventListener('pageshow', event => {
  if (event.persisted && document.querySelector('[name=_csrf]')) {
    document.body.hidden = true;
    location.reload();
  }
});
