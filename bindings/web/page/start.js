// Starts the static site.

import { start } from "./app.js";
import { loadCoach } from "./coach.js";
import { connect } from "./connection.js";
import { pause } from "./dom.js";
import { isBusy } from "./navigation.js";
import { askToKeepGames, keepSiteOffline } from "./offline.js";
import { installPages, openAddress } from "./pages.js";
import { askSite } from "./requests.js";

/** How long the rest of the site waits for a game to begin, which it must not slow down. */
const HEAD_START_MILLISECONDS = 1500;
const NO_START = "Blackjack could not start";
/** The smallest module with a SIMD instruction. */
const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

/**
 * @param {string} title
 * @param {string} [cause] In place of the sentence about what the game needs.
 */
function giveUp(title, cause) {
  const [heading, sentence] = document.querySelectorAll("#starting > *");
  heading.textContent = title;
  if (cause) sentence.textContent = cause;
  document.getElementById("starting")?.removeAttribute("id");
}

function canPlay() {
  const hasFeatures = ["WebAssembly", "Worker", "HTMLDialogElement"].every((name) => Reflect.get(window, name));
  // The styles need these. A browser that has them has module workers and prompt files too.
  return hasFeatures && CSS.supports("selector(:has(a)) and (height: 1dvh)") && WebAssembly.validate(new Uint8Array(SIMD));
}

/** @returns {Promise<void>} Settles when a game is first on the screen. */
function firstGame() {
  return new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".screen")) return;
      observer.disconnect();
      resolve();
    }).observe(document.body, { childList: true });
  });
}

async function run() {
  if (!canPlay()) return giveUp("This browser cannot play Blackjack");
  try {
    await connect();
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    return giveUp(NO_START, `Check the connection, and reload the page. What went wrong: ${cause}`);
  }
  const playing = firstGame();
  void playing.then(askToKeepGames);
  start(askSite);
  installPages();
  await openAddress();
  // If no page came, the notice has the cause.
  if (document.getElementById("starting") && !isBusy()) return giveUp(NO_START, document.getElementById("notice")?.textContent ?? "");
  await Promise.race([playing, pause(HEAD_START_MILLISECONDS)]);
  await loadCoach();
  await keepSiteOffline();
}

void run();
