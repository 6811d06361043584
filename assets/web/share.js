// Passes a result on: through the device's share sheet, or else the clipboard, or else by hand.

import { closest, notify } from "./dom.js";
import { loaded } from "./waiting.js";
import { openDialog } from "./widgets.js";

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

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    notify(`Copied, ready to paste:\n${text}`);
  } catch {
    openDialog("share-sheet");
  }
}

export function installShare() {
  document.addEventListener("click", async (event) => {
    const [button, result] = [closest(event, "#share:not(.waiting)"), document.getElementById("shared")];
    if (!button || !result) return;
    button.classList.add("waiting");
    await loaded(result);
    const text = result.textContent ?? "";
    if (result.isConnected && !(await offerSheet(text))) await copy(text);
    button.classList.remove("waiting");
  });
}
