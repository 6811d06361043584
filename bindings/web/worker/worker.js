// Runs the site, off the page's thread. It answers calls in order, and between them works on a review.

import compile, { Site, supplyCoachData } from "./blackjack.js";
import { withGamesFile } from "./games-file.js";

/** @typedef {import("./calls").Calls} Calls */

/** @type {Site} */
let site;

/**
 * Converts text with a UTF-16 byte order mark, as Windows tools write it, to the UTF-8 that the site reads.
 * @param {Uint8Array} bytes
 */
function asUtf8(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return encoding ? new TextEncoder().encode(new TextDecoder(encoding).decode(bytes)) : bytes;
}

/** @type {Calls} */
const calls = {
  async start(code, home) {
    await compile({ module_or_path: code });
    const [seed] = crypto.getRandomValues(new BigUint64Array(1));
    site = await withGamesFile(() => new Site(home, seed));
  },

  async supplyCoachData(bytes) {
    return supplyCoachData(new Uint8Array(bytes));
  },

  async respond(query, body) {
    const answer = await withGamesFile(() => site.respond(query, body && asUtf8(new Uint8Array(body))));
    const { status, address, text, file } = answer;
    answer.free();
    return { status, address, text, file };
  },
};

let queue = Promise.resolve();
let pendingCalls = 0;
let reviewTimer = 0;

/** Works on a review while no call waits. It takes one step at a time, so that a call waits for at most one. */
function reviewInBackground() {
  if (pendingCalls === 0 && site?.work()) reviewTimer = setTimeout(reviewInBackground);
}

addEventListener("message", (/** @type {MessageEvent<{name: keyof Calls, args: unknown[]}>} */ { data }) => {
  pendingCalls++;
  queue = queue.then(async () => {
    try {
      postMessage({ result: await Reflect.apply(calls[data.name], undefined, data.args) });
    } catch (error) {
      postMessage({ error: String(error) });
    }
    pendingCalls--;
    clearTimeout(reviewTimer);
    reviewTimer = setTimeout(reviewInBackground);
  });
});
