// Shows what a spot's row and column would total. The site has put those totals on the page.

import { closest } from "./dom.js";

/** @param {string | null | undefined} spot The spot whose totals to show. All other previews are hidden. */
export function preview(spot) {
  for (const total of document.querySelectorAll("[data-preview]")) {
    total.toggleAttribute("hidden", total.getAttribute("data-preview") !== spot);
  }
}

export function installPreview() {
  /** @param {Event} event */
  const previewTarget = (event) => preview(closest(event, "[data-spot]")?.getAttribute("data-spot"));
  // A finger cannot hover: it would leave its preview behind.
  document.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") previewTarget(event);
  });
  document.documentElement.addEventListener("pointerleave", () => preview(null));
  document.addEventListener("focusin", (event) => {
    if (closest(event, ":focus-visible")) previewTarget(event);
  });
  document.addEventListener("focusout", () => preview(null));
}
