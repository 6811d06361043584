// Fetches the coach's data, which play starts without.

import { call, download } from "./connection.js";
import { closeDialogs, notify, pause } from "./dom.js";

/** How long a request waits for the data. Play is held up meanwhile. */
const PATIENCE_MILLISECONDS = 5000;
const UNNOTICED_MILLISECONDS = 200;

/** @type {Promise<boolean> | null} */
let loading = null;

/** @returns {Promise<boolean>} Whether the data is there. After a failure, the next call tries again. */
export async function loadCoach() {
  loading ??= download("coach.bin").then((bytes) => call("supplyCoachData", bytes)).catch(() => false);
  const isThere = await loading;
  if (!isThere) loading = null;
  return isThere;
}

function tellOfDownload() {
  // A question that stayed open would seem to offer a way to take the answer back.
  closeDialogs();
  notify("Downloading the coach…");
}

/**
 * @param {AbortSignal} [unwanted] Given if the whole page is waiting.
 * @returns {Promise<boolean>} Whether the data came soon enough to be of use.
 */
export async function waitForCoach(unwanted) {
  const telling = setTimeout(() => unwanted && !unwanted.aborted && tellOfDownload(), UNNOTICED_MILLISECONDS);
  const tooLate = pause(PATIENCE_MILLISECONDS).then(() => false);
  const isThere = await Promise.race([loadCoach(), tooLate]);
  clearTimeout(telling);
  return isThere && !unwanted?.aborted;
}
