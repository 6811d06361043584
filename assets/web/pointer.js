// Keeps a finger or a mouse from working a control that it was not aimed at.

import { closest } from "./dom.js";

/** How long a control that has just come under the pointer takes no press: the span of a double click. */
const GUARD_MILLISECONDS = 500;
/** A press longer ago than this has no second one coming. */
const RECENT_MILLISECONDS = 1500;
const CONTROLS = "a, button";

/** @type {{x: number, y: number, time: number, link?: string}} */
let lastPress = { x: 0, y: 0, time: 0 };

/** Call this when the page has changed. For a moment, what is now under the last press is disabled. */
export function guardLastPress() {
  if (Date.now() - lastPress.time > RECENT_MILLISECONDS) return;
  const control = document.elementFromPoint(lastPress.x, lastPress.y)?.closest(CONTROLS);
  // Pressing one link again and again is how a person steps through a review.
  if (!control || control.id === lastPress.link || control.hasAttribute("aria-disabled")) return;
  control.setAttribute("aria-disabled", "true");
  setTimeout(() => control.removeAttribute("aria-disabled"), GUARD_MILLISECONDS);
}

/** A double click on Play must not go on to play a card on the page that it loads. */
function rememberAcrossPages() {
  try {
    lastPress = JSON.parse(sessionStorage.getItem("last press") ?? "null") ?? lastPress;
    addEventListener("pagehide", () => sessionStorage.setItem("last press", JSON.stringify(lastPress)));
  } catch {
    // Where storage is refused, each page starts afresh.
  }
}

export function installPointer() {
  rememberAcrossPages();

  document.addEventListener("pointerdown", (event) => {
    lastPress = { x: event.clientX, y: event.clientY, time: Date.now(), link: closest(event, "a[id]")?.id };
  });

  // A button that took the focus would be pressed again by Enter or Space.
  document.addEventListener("mousedown", (event) => {
    if (closest(event, ".screen button")) event.preventDefault();
  });

  document.addEventListener(
    "click",
    (event) => {
      if (event.detail === 0 || !closest(event, "[aria-disabled]")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    { capture: true },
  );
}
