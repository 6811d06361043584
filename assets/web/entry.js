// The number that a person is putting together from keys and chips: a spot, or a bet.
//
// The field may start with an offer, such as the last bet. The first key or chip replaces that, and
// Enter plays only what has been entered since, so a stray Enter plays nothing.

import { closest, notify, restFocus } from "./dom.js";
import { preview } from "./preview.js";

/** @returns {HTMLInputElement | null} */
function field() {
  return document.querySelector("input#entry");
}

function isForSpots() {
  return field()?.hasAttribute("data-names-spot");
}

/** @returns {string} What has been entered on this page. */
export function entered() {
  const input = field();
  return input?.dataset.enteredBy ? input.value : "";
}

/**
 * @param {string} text
 * @param {"keys" | "chips"} by
 */
function enter(text, by) {
  const input = field();
  if (!input) return;
  if (input.value !== text) input.value = text;
  input.dataset.enteredBy = by;
  if (isForSpots()) preview(String(Number(text)));
}

/** @param {string} key A digit, or Backspace. After chips, it starts a new number. */
export function type(key) {
  field()?.focus({ preventScroll: true });
  const typed = field()?.dataset.enteredBy === "keys" ? entered() : "";
  // Setting the value afresh also moves the caret to its end.
  enter("", "keys");
  enter(key === "Backspace" ? typed.slice(0, -1) : typed + key, "keys");
}

export function clear() {
  if (entered()) enter("", "keys");
}

/** The person has turned to something else. A spot is forgotten, and a bet becomes a mere offer. */
export function abandon() {
  const input = field();
  if (isForSpots()) clear();
  input?.removeAttribute("data-entered-by");
  if (input === document.activeElement) input?.select();
}

/** Plays what has been entered. */
export function submit() {
  field()?.form?.requestSubmit();
}

/** @param {number} chips How many to add to the bet; 0 clears it. */
function addChips(chips) {
  enter(chips === 0 ? "" : String(Math.min(Number(entered()) + chips, Number(field()?.max))), "chips");
}

/**
 * @param {Event} event
 * @param {string} why
 */
function refuse(event, why) {
  event.preventDefault();
  notify(why);
  abandon();
}

export function installEntry() {
  document.addEventListener("focusin", ({ target }) => target === field() && !entered() && field()?.select());
  document.addEventListener("focusout", ({ target }) => target === field() && isForSpots() && abandon());
  document.addEventListener("input", ({ target }) => target === field() && enter(field()?.value ?? "", "keys"));

  document.addEventListener("click", (event) => {
    const chip = closest(event, "[data-chips]");
    if (!chip) return;
    addChips(Number(chip.getAttribute("data-chips")));
    // After a tap, Enter should bet, whatever had the focus.
    if (event.detail > 0) restFocus();
  });

  document.addEventListener("submit", (event) => {
    const input = field();
    if (event.target !== input?.form || !isForSpots()) return;
    if (!document.querySelector(`[data-spot="${Number(input.value)}"]`)) refuse(event, `“${input.value}” is not a free spot.`);
  });

  // This event does not bubble. The browser's own message would cover the chips.
  document.addEventListener("invalid", (event) => event.target === field() && refuse(event, field()?.title ?? ""), true);
}
