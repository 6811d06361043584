// Notices that float over the page, in a place where they move nothing and cover no button.

import { closest, findVisible, setText } from "./dom.js";

const CONTROLS = "#page :is(a, button, input, summary, label.button):not(svg *)";
/** How many pixels apart the places are that are tried for a notice. */
const STEP = 4;

/**
 * How much of the controls' area a box covers, in square pixels.
 * @param {DOMRect} box
 * @param {DOMRect[]} controls
 */
function coveredArea(box, controls) {
  let area = 0;
  for (const control of controls) {
    const width = Math.min(box.right, control.right) - Math.max(box.left, control.left);
    const height = Math.min(box.bottom, control.bottom) - Math.max(box.top, control.top);
    area += Math.max(0, width) * Math.max(0, height);
  }
  return area;
}

/** Floats the current notice in the highest place where it covers no control, or else where it covers least. */
function floatNotice() {
  const notice = document.getElementById("notice");
  if (!notice?.textContent) return;
  notice.classList.add("floating");
  const controls = findVisible(CONTROLS).map((control) => control.getBoundingClientRect());
  const { width, height } = notice.getBoundingClientRect();
  const places = [];
  for (let top = 0; top === 0 || top + height <= innerHeight; top += STEP) {
    for (const left of [document.documentElement.clientWidth - width, 0]) {
      places.push({ top, left, covered: coveredArea(new DOMRect(left, top, width, height), controls) });
    }
  }
  const best = places.reduce((best, place) => (place.covered < best.covered ? place : best));
  notice.style.setProperty("--place", `${best.top}px auto auto ${best.left}px`);
}

/** @param {string} text */
export function notify(text) {
  setText("notice", text);
  floatNotice();
}

/**
 * Floats the notice that came with a page. Only a new page that is not a game has room for it at its top.
 * @param {boolean} isNewPage
 */
export function showPageNotice(isNewPage) {
  if (!isNewPage || document.querySelector(".screen")) floatNotice();
}

/** Closes a notice at a tap, and explains the "Not saved" button. */
export function installNotices() {
  document.addEventListener("click", (event) => {
    if (closest(event, "#notice.floating")) setText("notice", "");
    if (closest(event, "#not-saved")) notify(document.getElementById("saving")?.textContent ?? "");
  });
  showPageNotice(true);
}
