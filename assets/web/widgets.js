// Buttons that play nothing: those that open a dialog or import a file.

import { closest, notify, restFocus, say } from "./dom.js";
import * as entry from "./entry.js";
import { visit } from "./navigation.js";
import { guardLastPress } from "./pointer.js";
import { tickBoxes } from "./preferences.js";

/** @param {string} id */
export function openDialog(id) {
  const dialog = document.getElementById(id);
  if (!(dialog instanceof HTMLDialogElement)) return;
  // Closing gives the focus back, and one Enter too many must then play nothing.
  if (document.activeElement?.getAttribute("data-opens") !== id) restFocus();
  entry.abandon();
  tickBoxes(dialog);
  dialog.showModal();
  guardLastPress();
}

export function installWidgets() {
  document.addEventListener("click", (event) => {
    const id = closest(event, "[data-opens]")?.getAttribute("data-opens");
    if (id) openDialog(id);
    if (closest(event, "#notice.floating")) say("notice", "");
  });

  // A dialog's own close event can come later than a second tap.
  document.addEventListener("submit", (event) => closest(event, "form[method=dialog]") && guardLastPress());

  document.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.dataset.upload && target.files?.length)) return;
    notify("Importing…");
    await visit(target.dataset.upload, target.files[0]);
    // So that choosing the same file again counts as a change.
    target.value = "";
  });
}
