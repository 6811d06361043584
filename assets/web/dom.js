// Small helpers for the page that the other modules share.

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {Element | null} The nearest match around the event's target.
 */
export function closest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]} The matches that are not hidden.
 */
export function shown(selector, within = document) {
  const matches = [...within.querySelectorAll(selector)];
  return matches.filter((match) => match instanceof HTMLElement).filter((match) => match.getClientRects().length > 0);
}

/**
 * @param {"notice" | "saving" | "announcer"} id
 * @param {string} text
 */
export function say(id, text) {
  const region = document.getElementById(id);
  if (region && region.textContent !== text) region.textContent = text;
  region?.classList.remove("floating");
}

/** @param {string} text A notice for a page that is not changing. It floats over the top, so that nothing moves. */
export function notify(text) {
  say("notice", text);
  document.getElementById("notice")?.classList.add("floating");
}

/** A notice must not be left behind a dialog. */
export function closeDialogs() {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
}

/** Puts the focus where no key plays anything, and from where Tab reaches the controls. */
export function restFocus() {
  (shown("[data-focus]")[0] ?? document.querySelector("main"))?.focus({ preventScroll: true });
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
