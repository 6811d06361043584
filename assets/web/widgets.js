// Buttons that open a dialog or import a file.

import { closest, resetFocus } from "./dom.js";
import { abandonEntry } from "./entry.js";
import { updatePage } from "./navigation.js";
import { notify } from "./notice.js";
import { guardLastPress } from "./pointer.js";
import { showPreferences } from "./preferences.js";

/** @param {string} id */
export function openDialog(id) {
  const dialog = document.getElementById(id);
  if (!(dialog instanceof HTMLDialogElement)) return;
  // Closing gives the focus back, and a stray Enter must not then make a move.
  if (document.activeElement?.getAttribute("data-opens") !== id) resetFocus();
  abandonEntry();
  showPreferences(dialog);
  dialog.showModal();
  guardLastPress();
}

/** Listens to the buttons that open a dialog or import a file. */
export function installWidgets() {
  document.addEventListener("click", (event) => {
    const id = closest(event, "[data-opens]")?.getAttribute("data-opens");
    if (id) openDialog(id);
  });

  // A dialog's own close event can come later than a second tap.
  document.addEventListener("submit", (event) => {
    if (closest(event, "form[method=dialog]")) guardLastPress();
  });

  document.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.dataset.upload && target.files?.length)) return;
    notify("Importing…");
    await updatePage(target.dataset.upload, target.files[0]);
    // Clear the field, so that choosing the same file again counts as a change.
    target.value = "";
  });
}
