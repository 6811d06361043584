// What a person can turn off: "keys", "tips" and "backup-invitation". The style sheets see each as a class, such as no-tips.

import { closest, resetFocus } from "./dom.js";

const NAMES = ["keys", "tips", "backup-invitation"];

/** @param {string} name */
export function isOn(name) {
  return !document.documentElement.classList.contains(`no-${name}`);
}

/**
 * @param {string} name
 * @param {boolean} on
 */
export function setPreference(name, on) {
  document.documentElement.classList.toggle(`no-${name}`, !on);
  try {
    localStorage.setItem(name, on ? "on" : "off");
  } catch {
    // Where storage is refused, the choice lasts as long as the page.
  }
}

/** @param {ParentNode} dialog A dialog whose check boxes should show the current preferences. */
export function showPreferences(dialog) {
  for (const box of dialog.querySelectorAll("input")) {
    if (box.dataset.preference) box.checked = isOn(box.dataset.preference);
  }
}

/** Loads the preferences, and saves each change. */
export function installPreferences() {
  try {
    for (const name of NAMES) setPreference(name, localStorage.getItem(name) !== "off");
  } catch {
    // Where storage is refused, every preference is on.
  }

  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.dataset.preference) setPreference(target.dataset.preference, target.checked);
  });

  document.addEventListener("click", (event) => {
    const name = closest(event, "[data-turns-off]")?.getAttribute("data-turns-off");
    if (!name) return;
    setPreference(name, false);
    resetFocus();
  });
}
