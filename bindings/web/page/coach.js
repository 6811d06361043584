// Downloads the coach's data. A game can start without it.

import { callWorker, download } from "./connection.js";
import { closeDialogs, sleep } from "./dom.js";
import { notify } from "./notice.js";

/** How long a request waits for the data. Play is held up meanwhile. */
const TIMEOUT_MILLISECONDS = 5000;
const NOTICE_DELAY_MILLISECONDS = 200;

/** @type {Promise<boolean> | null} */
let loading = null;

/** @returns {Promise<boolean>} Whether the coach's data is loaded. After a failure, the next call tries again. */
export async function loadCoach() {
  loading ??= download("coach.bin").then((bytes) => callWorker("supplyCoachData", bytes)).catch(() => false);
  const isLoaded = await loading;
  if (!isLoaded) loading = null;
  return isLoaded;
}

function showDownloadNotice() {
  // An open dialog would suggest that its answer can still be changed.
  closeDialogs();
  notify("Downloading the coach…");
}

/**
 * Waits a limited time for the coach's data.
 * @param {AbortSignal} [signal] Given if the whole page is waiting, which then shows a notice.
 * @returns {Promise<boolean>} Whether the data came in time and is still wanted.
 */
export async function waitForCoach(signal) {
  const noticeTimer = setTimeout(() => {
    if (signal && !signal.aborted) showDownloadNotice();
  }, NOTICE_DELAY_MILLISECONDS);
  const tooLate = sleep(TIMEOUT_MILLISECONDS).then(() => false);
  const isLoaded = await Promise.race([loadCoach(), tooLate]);
  clearTimeout(noticeTimer);
  return isLoaded && !signal?.aborted;
}
