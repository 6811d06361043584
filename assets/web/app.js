// The Rust site draws every page and knows every rule. This script only swaps pages in, and prevents
// accidental moves.

import { installDaily, onPageShown } from "./daily.js";
import { closeDialogs, findVisible, resetFocus, setText } from "./dom.js";
import { abandonEntry, installEntry } from "./entry.js";
import { dropQueuedKeys, installKeys, pressQueuedKeys } from "./keys.js";
import { installNavigation } from "./navigation.js";
import { installNotices, showPageNotice } from "./notice.js";
import { installOffer } from "./offer.js";
import { playBack } from "./playback.js";
import { guardLastPress, installPointer } from "./pointer.js";
import { installPreferences } from "./preferences.js";
import { installPreview } from "./preview.js";
import { measureCardAreas } from "./rooms.js";
import { installShare } from "./share.js";
import { installWaiting, loadSlowParts } from "./waiting.js";
import { installWidgets } from "./widgets.js";

/** The ID of the element that had the focus last. A page swap can lose the focus. */
let focusedId = "";

/** After a page swap, gives the focus back to a link or an empty field, but never to a control that makes a move. */
function restoreFocus() {
  const element = document.getElementById(focusedId);
  const isHarmless = element instanceof HTMLAnchorElement || (element instanceof HTMLInputElement && !element.value);
  if (isHarmless) element.focus({ preventScroll: true });
  else resetFocus();
}

/** Has screen readers read out the parts of the page that are marked for them. */
function announce() {
  setText("announcer", findVisible("[data-announce]").map((part) => part.textContent).join(" "));
}

/** Updates the focus and announces the result after the bots have played. */
function onPlaybackEnd() {
  if (document.activeElement === document.body || document.activeElement?.id === "skip") resetFocus();
  guardLastPress();
  announce();
}

/**
 * Updates the focus, the layout and the queued keys after a request.
 * @param {import("./navigation.js").Outcome} outcome
 */
function onOutcome(outcome) {
  closeDialogs();
  if (outcome === "played") playBack(onPlaybackEnd);
  measureCardAreas();
  if (outcome === "shown") document.querySelector("[data-reveal]")?.scrollIntoView({ block: "nearest" });
  if (outcome !== "refused") onPageShown();
  showPageNotice(outcome === "opened");
  if (outcome === "opened") resetFocus();
  else restoreFocus();
  guardLastPress();
  announce();
  loadSlowParts();
  if (outcome === "played" || outcome === "shown") return pressQueuedKeys();
  abandonEntry();
  dropQueuedKeys();
}

/** @param {import("./navigation.js").Send} send */
export function start(send) {
  document.addEventListener("focusin", ({ target }) => (focusedId = target instanceof Element ? target.id : ""));
  installPreferences();
  measureCardAreas();
  installPointer();
  installPreview();
  installEntry();
  installKeys();
  installWidgets();
  installNotices();
  installShare();
  installOffer();
  installDaily();
  installNavigation(send, onOutcome);
  installWaiting();
  if (document.querySelector(".screen")) resetFocus();
}
