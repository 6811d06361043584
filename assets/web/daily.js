// Keeps the front page up to date while it is left open: the time until the next deal, and the change of day.

import { isBusy, updatePage } from "./navigation.js";

const CHECK_MILLISECONDS = 10_000;
const MINUTE = 60_000;

/** The day on which the current page was shown. */
let dayShown = "";

/** Writes the time until the next local midnight. A day on which the clocks change is an hour shorter or longer. */
function showCountdown() {
  const minutes = Math.ceil((new Date().setHours(24, 0, 0, 0) - Date.now()) / MINUTE);
  const hours = Math.floor(minutes / 60);
  document.getElementById("countdown")?.replaceChildren(`in ${hours > 0 ? `${hours} h ` : ""}${minutes % 60} min`);
}

/** Notes the day of a page that has just been shown. */
export function onPageShown() {
  dayShown = new Date().toDateString();
  showCountdown();
}

function checkTime() {
  if (!document.getElementById("daily") || document.hidden || isBusy()) return;
  if (dayShown === new Date().toDateString()) showCountdown();
  else void updatePage(location.href);
}

export function installDaily() {
  onPageShown();
  setInterval(checkTime, CHECK_MILLISECONDS);
  // A phone stops the timers of a page that is out of sight.
  document.addEventListener("visibilitychange", checkTime);
}
