// Buttons that play nothing: those that open a dialog, copy a result or import a file.

import { closest, say } from "./dom.js";
import { visit } from "./navigation.js";
import { guardLastPress } from "./pointer.js";
import { tickBoxes } from "./preferences.js";

/** @param {string} id */
function open(id) {
  const dialog = document.getElementById(id);
  if (!(dialog instanceof HTMLDialogElement)) return;
  tickBoxes(dialog);
  dialog.showModal();
  dialog.addEventListener("close", guardLastPress, { once: true });
  guardLastPress();
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    say("notice", `Copied: ${text}`);
  } catch {
    say("notice", `Copy this: ${text}`);
  }
}

export function installWidgets() {
  document.addEventListener("click", (event) => {
    const [id, text] = ["data-opens", "data-copy"].map((name) => closest(event, `[${name}]`)?.getAttribute(name));
    if (id) open(id);
    if (text) void copy(text);
  });

  document.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.dataset.upload && target.files?.length)) return;
    say("notice", "Importing…");
    await visit(target.dataset.upload, target.files[0]);
    // So that choosing the same file again counts as a change.
    target.value = "";
  });
}
