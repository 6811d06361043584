// What a person can turn off: "keys" and "tips". The style sheets see each as a class, such as no-tips.

import { closest, restFocus } from "./dom.js";

const NAMES = ["keys", "tips"];

/** @param {string} name */
export function isOn(name) {
  return !document.documentElement.classList.contains(`no-${name}`);
}

/**
 * @param {string} name
 * @param {boolean} on
 */
function set(name, on) {
  document.documentElement.classList.toggle(`no-${name}`, !on);
  try {
    localStorage.setItem(name, on ? "on" : "off");
  } catch {
    // Where storage is refused, the choice lasts as long as the page.
  }
}

/** @param {ParentNode} dialog One that is about to open. */
export function tickBoxes(dialog) {
  for (const box of dialog.querySelectorAll("input")) {
    if (box.dataset.preference) box.checked = isOn(box.dataset.preference);
  }
}

export function installPreferences() {
  try {
    NAMES.forEach((name) => set(name, localStorage.getItem(name) !== "off"));
  } catch {
    // Then all are on.
  }

  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.dataset.preference) set(target.dataset.preference, target.checked);
  });

  document.addEventListener("click", (event) => {
    const name = closest(event, "[data-turns-off]")?.getAttribute("data-turns-off");
    if (!name) return;
    set(name, false);
    restFocus();
  });
}
