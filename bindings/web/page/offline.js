// Asks the browser to keep the site and its games, and learns of new versions. A browser may refuse
// either, and play does not depend on them.

let outdated = false;

/** Whether a newer version is installed than this page is of. */
export function isOutdated() {
  return outdated;
}

export async function keepSiteOffline() {
  try {
    const { serviceWorker } = navigator;
    let controller = serviceWorker.controller;
    serviceWorker.addEventListener("controllerchange", () => {
      outdated ||= controller !== null;
      controller = serviceWorker.controller;
    });
    const registration = await serviceWorker.register("service-worker.js");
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
