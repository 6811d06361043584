// Shows what a spot's row and column would come to. The site has put those totals on the page.

import { closest } from "./dom.js";

/** @param {string | null | undefined} spot Whose totals to show, if any. */
export function preview(spot) {
  for (const total of document.querySelectorAll("[data-preview]")) {
    total.toggleAttribute("hidden", total.getAttribute("data-preview") !== spot);
  }
}

export function installPreview() {
  /** @param {Event} event */
  const pointAt = (event) => preview(closest(event, "[data-spot]")?.getAttribute("data-spot"));
  // A finger cannot hover: it would leave its preview behind.
  document.addEventListener("pointermove", (event) => event.pointerType === "mouse" && pointAt(event));
  document.documentElement.addEventListener("pointerleave", () => preview(null));
  document.addEventListener("focusin", (event) => closest(event, ":focus-visible") && pointAt(event));
  document.addEventListener("focusout", () => preview(null));
}
