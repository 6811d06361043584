// Asks the browser to keep the site and its games, and learns of new versions. A browser may refuse
// either, and play does not depend on them.

let controller = navigator.serviceWorker?.controller ?? null;
let outdated = false;

// The browser looks for a new version as the page loads, so this listens from the start.
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  outdated ||= controller !== null;
  controller = navigator.serviceWorker.controller;
});

/** Whether a newer version than this page's is installed. */
export function isOutdated() {
  return outdated;
}

export async function registerServiceWorker() {
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    // An installed app may not be loaded again for weeks.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) registration.update().catch(() => {});
    });
  } catch {
    // Without a service worker, the site needs a connection.
  }
}

/** Asks the browser not to delete the saved games when it is short of space. */
export function requestPersistentStorage() {
  navigator.storage?.persist?.().catch(() => {});
}
