// Shares a result: through the device's share sheet, or else the clipboard, or else by hand.

import { closeDialogs, closest, setText } from "./dom.js";
import { waitForLoad } from "./waiting.js";
import { openDialog } from "./widgets.js";

/** How long to wait for the expert's score, before offering the result without it. */
const TIMEOUT_MILLISECONDS = 6000;
const COPIED_MILLISECONDS = 4000;

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the person saw the sheet, even if only to close it.
 */
async function openShareSheet(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}

/** Says "Copied" on the Share button for a moment. */
function showCopied() {
  const button = document.getElementById("share");
  button?.classList.add("copied");
  setTimeout(() => button?.classList.remove("copied"), COPIED_MILLISECONDS);
  setText("announcer", "Copied. Paste your result wherever you like.");
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether the text was shared or copied.
 */
async function shareOrCopy(text) {
  try {
    if (await openShareSheet(text)) return true;
    await navigator.clipboard.writeText(text);
    closeDialogs();
    showCopied();
    return true;
  } catch {
    return false;
  }
}

/**
 * Waits for the result's text and shares it. If that fails, shows it in a dialog.
 * @param {Element} button
 * @param {Element} result
 */
async function shareOnceReady(button, result) {
  button.classList.add("waiting");
  await waitForLoad(result, TIMEOUT_MILLISECONDS);
  if (result.isConnected) {
    // A browser opens its sheet only just after a tap, so a long wait needs another tap.
    const isTooLate = navigator.userActivation?.isActive === false;
    if (isTooLate || !(await shareOrCopy(result.textContent ?? ""))) openDialog("share-sheet");
  }
  button.classList.remove("waiting");
}

export function installShare() {
  document.addEventListener("click", async (event) => {
    const button = closest(event, "#share:not(.waiting), #share-now");
    const result = document.getElementById("shared");
    if (!button || !result) return;
    if (button.id === "share") await shareOnceReady(button, result);
    // If sharing fails again, select the text for copying by hand.
    else if (!(await shareOrCopy(result.textContent ?? ""))) getSelection()?.selectAllChildren(result);
  });
}
