// The site draws every page and knows every rule. The script swaps pages in, and sees to it that no
// move is made by accident.

import { closeDialogs, restFocus, say, shown } from "./dom.js";
import { abandon, installEntry } from "./entry.js";
import { dropWaitingKeys, installKeys, pressWaitingKeys } from "./keys.js";
import { installNavigation } from "./navigation.js";
import { playBack } from "./playback.js";
import { guardLastPress, installPointer } from "./pointer.js";
import { installPreferences } from "./preferences.js";
import { installPreview } from "./preview.js";
import { measureRooms } from "./rooms.js";
import { installShare } from "./share.js";
import { installWaiting, loadSlowParts } from "./waiting.js";
import { installWidgets } from "./widgets.js";

/** The ID of what had the focus last, which a swap takes away. */
let focused = "";

/** A link keeps the focus across a swap, and so does an empty field. What plays never does. */
function placeFocus() {
  const same = document.getElementById(focused);
  const isHarmless = same instanceof HTMLAnchorElement || (same instanceof HTMLInputElement && !same.value);
  if (isHarmless) same.focus({ preventScroll: true });
  else restFocus();
}

function announce() {
  say("announcer", shown("[data-announce]").map((part) => part.textContent).join(" "));
}

function onPlaybackEnd() {
  if (document.activeElement === document.body || document.activeElement?.id === "skip") restFocus();
  guardLastPress();
  announce();
}

/** @param {import("./navigation.js").Ending} ending */
function onEnding(ending) {
  closeDialogs();
  if (ending === "played") playBack(onPlaybackEnd);
  measureRooms();
  if (ending === "shown") document.querySelector("[data-reveal]")?.scrollIntoView({ block: "nearest" });
  if (ending === "opened") restFocus();
  else placeFocus();
  guardLastPress();
  announce();
  loadSlowParts();
  if (ending === "played" || ending === "shown") return pressWaitingKeys();
  abandon();
  dropWaitingKeys();
}

/** @param {import("./navigation.js").Ask} site */
export function start(site) {
  document.addEventListener("focusin", ({ target }) => (focused = target instanceof Element ? target.id : ""));
  installPreferences();
  measureRooms();
  installPointer();
  installPreview();
  installEntry();
  installKeys();
  installWidgets();
  installShare();
  installNavigation(site, onEnding);
  installWaiting();
  if (document.querySelector(".screen")) restFocus();
}
