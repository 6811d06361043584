// The number that a person is putting together from keys and chips: a spot, or a bet.
//
// The field may start with an offer, such as the last bet. The first key or chip replaces that, and
// Enter plays only what has been entered since, so a stray Enter plays nothing.

import { closest, restFocus, say } from "./dom.js";
import { preview } from "./preview.js";

/** @returns {HTMLInputElement | null} */
function field() {
  return document.querySelector("input#entry");
}

/** @returns {string} What has been entered on this page. */
export function entered() {
  const input = field();
  return input?.hasAttribute("data-entered") ? input.value : "";
}

/** @param {string} text */
function enter(text) {
  const input = field();
  if (!input) return;
  if (input.value !== text) input.value = text;
  input.toggleAttribute("data-entered", true);
  if (input.hasAttribute("data-names-spot")) preview(String(Number(text)));
}

/** @param {string} key A digit, or Backspace. */
export function type(key) {
  field()?.focus({ preventScroll: true });
  const text = key === "Backspace" ? entered().slice(0, -1) : entered() + key;
  // Setting the value afresh also moves the caret to its end.
  enter("");
  enter(text);
}

export function clear() {
  if (entered()) enter("");
}

/** Plays what has been entered. */
export function submit() {
  field()?.form?.requestSubmit();
}

/** @param {number} chips How many to add to the bet; 0 clears it. */
function addChips(chips) {
  enter(chips === 0 ? "" : String(Math.min(Number(entered()) + chips, Number(field()?.max))));
}

export function installEntry() {
  document.addEventListener("focusin", (event) => {
    if (event.target === field() && !entered()) field()?.select();
  });

  document.addEventListener("input", (event) => {
    if (event.target === field()) enter(field()?.value ?? "");
  });

  document.addEventListener("click", (event) => {
    const chip = closest(event, "[data-chips]");
    if (!chip) return;
    addChips(Number(chip.getAttribute("data-chips")));
    // After a tap, Enter should bet, whichever button had the focus.
    if (event.detail > 0 && document.activeElement !== field()) restFocus();
  });

  document.addEventListener("submit", (event) => {
    const input = field();
    if (event.target !== input?.form || !input.hasAttribute("data-names-spot")) return;
    if (document.querySelector(`[data-spot="${Number(input.value)}"]`)) return;
    event.preventDefault();
    say("notice", `“${input.value}” is not a free spot.`);
    clear();
  });
}
