// The keyboard. A key works the control that the page has marked with it.
//
// Keys that come while a move is in flight were meant for the pages to come, so they wait in order.

import { closest, notify, shown } from "./dom.js";
import * as entry from "./entry.js";
import { isBusy } from "./navigation.js";
import { isOn } from "./preferences.js";

/** The keys that can mean something here. */
const OURS = /^([A-Z\d? ]|Enter|Escape|Backspace|ArrowLeft|ArrowRight)$/;
const EDITING = /^(\d|Backspace)$/;
/** These go to a round's result while the bots play, and where they mean nothing they are just a habit. */
const ONWARD = /^( |Enter|Escape)$/;

/** @type {string[]} */
let waiting = [];
/** Whether the start of the number being typed has been dropped, so that its end would be another number. */
let numberIsCut = false;

/**
 * A key's name. On a layout of another script, that of the Latin letter in the same place.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  const isOtherScript = /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return isOtherScript && code.startsWith("Key") ? code.slice("Key".length) : key;
}

/**
 * Whether a key is for the game, rather than for the browser or for what has the focus.
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function isForGame(event, key) {
  if (event.ctrlKey || event.metaKey || event.altKey || !OURS.test(key) || !document.querySelector(".screen")) return false;
  if (closest(event, "#entry") && EDITING.test(key)) return isBusy() || numberIsCut;
  if (key === "Enter" || key === " ") return isBusy() || !closest(event, "a, button, input:not(#entry)");
  return key.length > 1 || (isOn("keys") && !closest(event, "a"));
}

/**
 * @param {string} key
 * @returns {"done" | "stopped" | "ignored"} A key has stopped if the game needs a look before any more are typed.
 */
function press(key) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const [control] = shown(`[aria-keyshortcuts="${key}"]:not(:disabled)`, scope);
  const [skip] = ONWARD.test(key) ? shown("#skip", scope) : [];
  (skip ?? control)?.click();
  if (skip) return "stopped";
  if (control) return "done";
  if (scope.querySelector("#entry")) return pressForEntry(key);
  if (EDITING.test(key) && shown("#next", scope).length > 0) notify("Press N for the next round, then bet.");
  return "ignored";
}

/**
 * @param {string} key
 * @returns {ReturnType<typeof press>}
 */
function pressForEntry(key) {
  if (numberIsCut) {
    numberIsCut = EDITING.test(key);
    if (key === "Enter") notify("That number came after a move that was not played. Type it again.");
  } else if (EDITING.test(key)) {
    entry.type(key);
  } else if (key === "Escape") {
    entry.clear();
  } else if (key === "Enter" && entry.entered()) {
    entry.submit();
    // An entry that was not sent is not a legal move.
    if (!isBusy()) return "stopped";
  } else {
    return "ignored";
  }
  return "done";
}

/** Presses the keys that have waited, until one sends another move. */
export function pressWaitingKeys() {
  for (let key; !isBusy() && (key = waiting.shift()); ) {
    const result = press(key);
    // The keys after one that fails were typed for a game that has gone another way.
    if (result === "stopped" || (result === "ignored" && !ONWARD.test(key))) dropWaitingKeys();
  }
}

export function dropWaitingKeys() {
  numberIsCut = EDITING.test(waiting.at(-1) ?? "") && document.querySelector("#entry") !== null;
  waiting = [];
}

export function installKeys() {
  document.addEventListener("pointerdown", () => (numberIsCut = false));

  document.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    const isOurs = isForGame(event, key);
    // A key that is held down must not go on to make the next move too.
    if (event.repeat && (key === "Enter" || (isOurs && /^[A-Z\d?]$/.test(key)))) return event.preventDefault();
    if (!isOurs) return;
    if (isBusy()) waiting.push(key);
    // In the field, the browser would take even a spare Enter for a bet.
    else if (press(key) === "ignored" && key !== "Enter") return;
    event.preventDefault();
  });
}
