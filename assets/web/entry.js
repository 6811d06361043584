// The number that a person enters with keys or chips: a spot, or a bet.
//
// The field may start with a suggestion, such as the last bet. The first key or chip replaces that, and
// Enter plays only what has been entered since, so a stray Enter plays nothing.

import { closest, resetFocus } from "./dom.js";
import { notify } from "./notice.js";
import { preview } from "./preview.js";

/** @returns {HTMLInputElement | null} */
function entryField() {
  return document.querySelector("input#entry");
}

function isSpotEntry() {
  return entryField()?.hasAttribute("data-names-spot");
}

/** @returns {string} What the person has entered, or "" if the field holds only a suggestion. */
export function enteredText() {
  const input = entryField();
  return input?.dataset.enteredBy ? input.value : "";
}

/**
 * Puts text in the field, records how it was entered, and previews a spot.
 * @param {string} text
 * @param {"keys" | "chips"} source
 */
function setEntry(text, source) {
  const input = entryField();
  if (!input) return;
  if (input.value !== text) input.value = text;
  input.dataset.enteredBy = source;
  if (isSpotEntry()) preview(String(Number(text)));
}

/** @param {string} key A digit or Backspace to type in the field. After chips, a key starts a new number. */
export function typeKey(key) {
  entryField()?.focus({ preventScroll: true });
  const typed = entryField()?.dataset.enteredBy === "keys" ? enteredText() : "";
  // Setting the value again also moves the caret to its end.
  setEntry("", "keys");
  setEntry(key === "Backspace" ? typed.slice(0, -1) : typed + key, "keys");
}

export function clearEntry() {
  if (enteredText()) setEntry("", "keys");
}

/** Stops Enter from playing the entry: a spot is cleared, and a bet becomes a suggestion. */
export function abandonEntry() {
  const input = entryField();
  if (isSpotEntry()) clearEntry();
  input?.removeAttribute("data-entered-by");
  if (input === document.activeElement) input?.select();
}

export function submitEntry() {
  entryField()?.form?.requestSubmit();
}

/** @param {number} chips How many to add to the bet; 0 clears it. */
function addChips(chips) {
  setEntry(chips === 0 ? "" : String(Math.min(Number(enteredText()) + chips, Number(entryField()?.max))), "chips");
}

/**
 * Stops the form from being sent, and shows the reason.
 * @param {Event} event
 * @param {string} reason
 */
function rejectEntry(event, reason) {
  event.preventDefault();
  notify(reason);
  abandonEntry();
}

/** Listens to the number field and the chips, and rejects an invalid entry. */
export function installEntry() {
  document.addEventListener("focusin", ({ target }) => {
    if (target === entryField() && !enteredText()) entryField()?.select();
  });
  document.addEventListener("focusout", ({ target }) => {
    if (target === entryField() && isSpotEntry()) abandonEntry();
  });
  document.addEventListener("input", ({ target }) => {
    if (target === entryField()) setEntry(entryField()?.value ?? "", "keys");
  });

  document.addEventListener("click", (event) => {
    const chip = closest(event, "[data-chips]");
    if (!chip) return;
    addChips(Number(chip.getAttribute("data-chips")));
    // After a tap, Enter should bet, whatever had the focus.
    if (event.detail > 0) resetFocus();
  });

  document.addEventListener("submit", (event) => {
    const input = entryField();
    if (event.target !== input?.form || !isSpotEntry()) return;
    if (!document.querySelector(`[data-spot="${Number(input.value)}"]`)) rejectEntry(event, `“${input.value}” is not a free spot.`);
  });

  // This event does not bubble. The browser's own message would cover the chips.
  document.addEventListener("invalid", (event) => {
    if (event.target === entryField()) rejectEntry(event, entryField()?.title ?? "");
  }, { capture: true });
}
