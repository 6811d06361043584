// The keyboard. A key works the control that the page has marked with it.
//
// Keys that come while a move is in flight were meant for the pages to come, so they wait in order.

import { closest, shown } from "./dom.js";
import * as entry from "./entry.js";
import { isBusy } from "./navigation.js";
import { isOn } from "./preferences.js";

/** The keys that can mean something here. */
const OURS = /^([A-Z\d? ]|Enter|Escape|Backspace|ArrowLeft|ArrowRight)$/;
const EDITING = /^(\d|Backspace)$/;
/** While the bots play, these go to the round's result, and no further. */
const SKIPPING = /^([N ]|Enter|Escape)$/;

/** @type {string[]} */
let waiting = [];

/**
 * A key's name. Where the layout has no Latin letter, that of the key in the same place.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return /^\p{L}$/u.test(key) && code.startsWith("Key") ? code.slice("Key".length) : key;
}

/**
 * Whether a key is for the game, rather than for the browser or for what has the focus.
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function isForGame(event, key) {
  if (event.ctrlKey || event.metaKey || event.altKey || !OURS.test(key) || !document.querySelector(".screen")) return false;
  if (closest(event, "#entry") && (EDITING.test(key) || key === "Enter")) return isBusy();
  if (key === "Enter" || key === " ") return isBusy() || !closest(event, "a, button, input");
  return key.length > 1 || (isOn("keys") && !closest(event, "a"));
}

/**
 * @param {string} key
 * @returns {"done" | "stopped" | "ignored"} A key has stopped if the game needs a look before any more are typed.
 */
function press(key) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const [control] = shown(`[aria-keyshortcuts="${key}"]:not(:disabled)`, scope);
  const [skip] = SKIPPING.test(key) ? shown("#skip", scope) : [];
  if (skip) {
    skip.click();
    return "stopped";
  }
  if (control) control.click();
  else if (!scope.querySelector("#entry")) return "ignored";
  else if (EDITING.test(key)) entry.type(key);
  else if (key === "Escape") entry.clear();
  else if (key === "Enter" && entry.entered()) entry.submit();
  else return "ignored";
  // An entry that was not sent is not a legal move.
  return key === "Enter" && !isBusy() ? "stopped" : "done";
}

/** Presses the keys that have waited, until one sends another move. */
export function pressWaitingKeys() {
  for (let key; !isBusy() && (key = waiting.shift()); ) {
    const result = press(key);
    // The keys after one that fails were typed for a game that has gone another way. A spare Enter is just a habit.
    if (result === "stopped" || (result === "ignored" && key !== "Enter")) dropWaitingKeys();
  }
}

export function dropWaitingKeys() {
  waiting = [];
}

export function installKeys() {
  document.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    // A key that is held down must not go on to make the next move too.
    if (event.repeat && /^([A-Z\d?]|Enter)$/.test(key) && (key === "Enter" || isForGame(event, key))) {
      event.preventDefault();
    } else if (isForGame(event, key)) {
      if (isBusy()) waiting.push(key);
      else if (press(key) === "ignored") return;
      event.preventDefault();
    }
  });
}
