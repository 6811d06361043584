// The keyboard. A key clicks the control that the page has marked with that key.
//
// Keys typed while a move is being sent are meant for the next page, so they wait in a queue.

import { closest, findVisible } from "./dom.js";
import { clearEntry, enteredText, submitEntry, typeKey } from "./entry.js";
import { isBusy } from "./navigation.js";
import { notify } from "./notice.js";
import { isOn } from "./preferences.js";

const GAME_KEY = /^([A-Z\d? ]|Enter|Escape|Backspace|ArrowLeft|ArrowRight)$/;
const NUMBER_KEY = /^(\d|Backspace)$/;
/** Keys that skip to the round's result while the bots play. Elsewhere they are a harmless habit. */
const SKIP_KEY = /^( |Enter|Escape)$/;

/** @type {string[]} */
let queue = [];
/** Whether the first digits of a number were dropped. The rest would be another number, so it is ignored. */
let isNumberCut = false;

/**
 * The key's name. On a non-Latin layout, this is the Latin letter on the same key.
 * @param {KeyboardEvent} event
 */
function keyName({ key, code }) {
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
  if (event.ctrlKey || event.metaKey || event.altKey || !GAME_KEY.test(key) || !document.querySelector(".screen")) return false;
  if (closest(event, "#entry") && NUMBER_KEY.test(key)) return isBusy() || isNumberCut;
  if (key === "Enter" || key === " ") return isBusy() || !closest(event, "a, button, input:not(#entry)");
  return key.length > 1 || (isOn("keys") && !closest(event, "a"));
}

/**
 * Clicks the control for this key, or else passes the key to the number field.
 * @param {string} key
 * @returns {"done" | "stopped" | "ignored"} "stopped" means that the person must look at the game before typing more.
 */
function press(key) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const [control] = findVisible(`[aria-keyshortcuts="${key}"]:not(:disabled)`, scope);
  const [skip] = SKIP_KEY.test(key) ? findVisible("#skip", scope) : [];
  (skip ?? control)?.click();
  if (skip) return "stopped";
  if (control) return "done";
  if (scope.querySelector("#entry")) return pressInEntry(key);
  if (NUMBER_KEY.test(key) && findVisible("#next", scope).length > 0) notify("Press N for the next round, then bet.");
  return "ignored";
}

/**
 * Edits, clears or submits the number field.
 * @param {string} key
 * @returns {ReturnType<typeof press>}
 */
function pressInEntry(key) {
  if (isNumberCut) {
    isNumberCut = NUMBER_KEY.test(key);
    if (key === "Enter") notify("That number came after a move that was not played. Type it again.");
  } else if (NUMBER_KEY.test(key)) {
    typeKey(key);
  } else if (key === "Escape") {
    clearEntry();
  } else if (key === "Enter" && enteredText()) {
    submitEntry();
    // An entry that was not sent is not a legal move.
    if (!isBusy()) return "stopped";
  } else {
    return "ignored";
  }
  return "done";
}

/** Presses the queued keys, until one sends another move. */
export function pressQueuedKeys() {
  while (!isBusy()) {
    const key = queue.shift();
    if (!key) return;
    const result = press(key);
    // The keys after one that fails were typed for a position that never came.
    if (result === "stopped" || (result === "ignored" && !SKIP_KEY.test(key))) dropQueuedKeys();
  }
}

/** Empties the queue, and notes whether that cuts a number in two. */
export function dropQueuedKeys() {
  isNumberCut = NUMBER_KEY.test(queue.at(-1) ?? "") && document.querySelector("#entry") !== null;
  queue = [];
}

/** Presses each key of the game, or queues it while a request is under way. */
export function installKeys() {
  document.addEventListener("pointerdown", () => (isNumberCut = false));

  document.addEventListener("keydown", (event) => {
    const key = keyName(event);
    const isGameKey = isForGame(event, key);
    // A key that is held down must not go on to make the next move too.
    if (event.repeat && (key === "Enter" || (isGameKey && /^[A-Z\d?]$/.test(key)))) return event.preventDefault();
    if (!isGameKey) return;
    if (isBusy()) queue.push(key);
    // In the field, the browser would take even a stray Enter as a bet.
    else if (press(key) === "ignored" && key !== "Enter") return;
    event.preventDefault();
  });
}
