// Asks the browser to keep the site and its games, and learns of new versions. A browser may refuse
// either, and play does not depend on them.

let controller = navigator.serviceWorker?.controller ?? null;
let outdated = false;

// The browser looks for a new version as the page loads, so this listens from the start.
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  outdated ||= controller !== null;
  controller = navigator.serviceWorker.controller;
});

/** Whether a newer version is installed than this page is of. */
export function isOutdated() {
  return outdated;
}

export async function keepSiteOffline() {
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    // An installed app may not be loaded again for weeks.
    document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  } catch {
    // Then the site needs a connection.
  }
}

/** Without this, a browser that is short of room may clear the games. */
export function askToKeepGames() {
  navigator.storage?.persist?.().catch(() => {});
}
