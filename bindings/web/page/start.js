// Starts the static site.

import { start } from "./app.js";
import { requestLastingStorage, showStorageState } from "./backup.js";
import { loadCoach } from "./coach.js";
import { connect } from "./connection.js";
import { sleep } from "./dom.js";
import { isBusy } from "./navigation.js";
import { registerServiceWorker } from "./offline.js";
import { installPages, openAddress } from "./pages.js";
import { sendToWorker } from "./requests.js";

/** How long the other downloads wait for a game to begin, so that they do not slow it down. */
const HEAD_START_MILLISECONDS = 1500;
const START_ERROR = "Blackjack could not start";
/** The smallest WebAssembly module with a SIMD instruction. */
const SIMD_TEST = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

/**
 * @param {string} title
 * @param {string} [cause] Replaces the sentence about what the game needs.
 */
function showStartError(title, cause) {
  const [heading, sentence] = document.querySelectorAll("#starting > *");
  heading.textContent = title;
  if (cause) sentence.textContent = cause;
  document.getElementById("starting")?.removeAttribute("id");
}

function isBrowserSupported() {
  const hasFeatures = ["WebAssembly", "Worker", "HTMLDialogElement"].every((name) => Reflect.get(window, name));
  // Safari 16.4 accepts SIMD instructions, but has a bug in them. It is told from 16.5 by a selector that it lacks.
  if (navigator.vendor.startsWith("Apple") && !CSS.supports("selector(:user-invalid)")) return false;
  // The styles need these. A browser that has them has module workers and synchronous files too.
  return hasFeatures && CSS.supports("selector(:has(a)) and (height: 1dvh)") && WebAssembly.validate(new Uint8Array(SIMD_TEST));
}

/** @returns {Promise<void>} Settles when a game is first on the screen. */
function waitForFirstGame() {
  return new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".screen")) return;
      observer.disconnect();
      resolve();
    }).observe(document.body, { childList: true });
  });
}

/** Starts the worker and shows the first page. Then downloads the coach, and caches the site for use offline. */
async function run() {
  if (!isBrowserSupported()) return showStartError("This browser cannot play Blackjack");
  try {
    await connect();
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    return showStartError(START_ERROR, `Check the connection, and reload the page. What went wrong: ${cause}`);
  }
  const playing = waitForFirstGame();
  void playing.then(requestLastingStorage);
  await showStorageState();
  start(sendToWorker);
  installPages();
  await openAddress();
  // If no page came, the notice has the cause.
  if (document.getElementById("starting") && !isBusy()) return showStartError(START_ERROR, document.getElementById("notice")?.textContent ?? "");
  await Promise.race([playing, sleep(HEAD_START_MILLISECONDS)]);
  await loadCoach();
  await registerServiceWorker();
}

void run();
