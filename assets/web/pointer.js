// Stops a finger or a mouse from pressing a control that it was not aimed at.
//
// Whatever comes under the pointer when the page changes takes no press for half a second. The table's buttons also
// alternate between two rows, so that a later second tap finds nothing new that plays.

import { closest } from "./dom.js";

/** How long a control that has just come under the pointer ignores presses: the length of a double click. */
const GUARD_MILLISECONDS = 500;
/** How far from a press, in pixels, a second press may hit a control. Browsers move a tap to the nearest control. */
const REACH = { mouse: 4, finger: 20 };

/**
 * The latest press, unless a key has come since. `link` is the ID of the link that was pressed, if any.
 * @type {{x: number, y: number, reach: number, link?: string} | null}
 */
let lastPress = null;

/** Briefly disables the controls near the last press. Call this when the page has changed. */
export function guardLastPress() {
  if (!lastPress) return;
  const { x, y, reach, link } = lastPress;
  for (const control of document.querySelectorAll(".screen :is(a, button):not([aria-disabled])")) {
    const { left, right, top, bottom, width } = control.getBoundingClientRect();
    const isNear = width > 0 && Math.max(left - x, x - right, top - y, y - bottom) <= reach;
    // Pressing one link again and again is how a person steps through a review.
    if (!isNear || control.id === link) continue;
    control.setAttribute("aria-disabled", "true");
    setTimeout(() => control.removeAttribute("aria-disabled"), GUARD_MILLISECONDS);
  }
}

/** Carries the last press over a page load, so that a double click on Play does not play a card. */
function rememberAcrossPages() {
  try {
    lastPress = JSON.parse(sessionStorage.getItem("last press") ?? "null");
    addEventListener("pagehide", () => sessionStorage.setItem("last press", JSON.stringify(lastPress)));
  } catch {
    // Where storage is refused, each page starts with no last press.
  }
}

/** Records each press, and blocks clicks on a disabled control. */
export function installPointer() {
  rememberAcrossPages();

  document.addEventListener("pointerdown", (event) => {
    const reach = event.pointerType === "mouse" ? REACH.mouse : REACH.finger;
    lastPress = { x: event.clientX, y: event.clientY, reach, link: closest(event, "a[id]")?.id };
  });
  document.addEventListener("keydown", () => (lastPress = null));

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

  guardLastPress();
  // Until now the style sheet has blocked all presses on the game.
  document.documentElement.classList.add("guarded");
}
