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
export function findVisible(selector, within = document) {
  const matches = [...within.querySelectorAll(selector)];
  return matches.filter((match) => match instanceof HTMLElement).filter((match) => match.getClientRects().length > 0);
}

/**
 * Sets the text of a message area, and stops it from floating.
 * @param {"notice" | "saving" | "announcer"} id
 * @param {string} text
 */
export function setText(id, text) {
  const region = document.getElementById(id);
  if (region && region.textContent !== text) region.textContent = text;
  region?.classList.remove("floating");
}

/** Closes every dialog, so that none hides a notice. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Puts the focus where no key makes a move, and from where Tab reaches the controls. */
export function resetFocus() {
  (findVisible("[data-focus]")[0] ?? document.querySelector("main"))?.focus({ preventScroll: true });
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
