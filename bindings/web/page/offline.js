// Asks the browser to keep the site for use offline, and learns of new versions. A browser may refuse, and play
// does not depend on it.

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
