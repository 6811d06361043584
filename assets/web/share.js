// Passes a result on: through the device's share sheet, or else the clipboard, or else by hand.

import { closeDialogs, closest, notify } from "./dom.js";
import { loaded } from "./waiting.js";
import { openDialog } from "./widgets.js";

/** How long to wait for the expert's score, before offering the result without it. */
const PATIENCE_MILLISECONDS = 6000;

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the person saw the sheet, even if only to close it.
 */
async function offerSheet(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether it was passed on.
 */
async function passOn(text) {
  try {
    if (await offerSheet(text)) return true;
    await navigator.clipboard.writeText(text);
    closeDialogs();
    notify("Copied. Paste your result wherever you like.");
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Element} button
 * @param {Element} result
 */
async function shareOnceReady(button, result) {
  button.classList.add("waiting");
  await loaded(result, PATIENCE_MILLISECONDS);
  if (result.isConnected) {
    // A browser opens its sheet only just after a tap, so a long wait calls for another.
    const isTooLate = navigator.userActivation?.isActive === false;
    if (isTooLate || !(await passOn(result.textContent ?? ""))) openDialog("share-sheet");
  }
  button.classList.remove("waiting");
}

export function installShare() {
  document.addEventListener("click", async (event) => {
    const [button, result] = [closest(event, "#share:not(.waiting), #share-now"), document.getElementById("shared")];
    if (!button || !result) return;
    if (button.id === "share") await shareOnceReady(button, result);
    // All that is left is to copy it by hand.
    else if (!(await passOn(result.textContent ?? ""))) getSelection()?.selectAllChildren(result);
  });
}
