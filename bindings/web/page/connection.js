// The page's line to the site, which runs in a worker.

import { closeDialogs, notify } from "./dom.js";
import { NEEDS_COACH } from "./navigation.js";

/** @typedef {import("./calls").Calls} Calls */

/** How long a request waits for the coach's data. Play is held up meanwhile. */
const COACH_PATIENCE_MILLISECONDS = 5000;
const UNNOTICED_MILLISECONDS = 200;
/** Room for 300,000 games of solitaire. */
const MAX_UPLOAD_MEBIBYTES = 128;

/** @type {Worker} */
let worker;
/** @type {{resolve(result: never): void, reject(error: Error): void}[]} */
const unanswered = [];
/** @type {Error | null} After a crash, the site's memory cannot be trusted. */
let crash = null;
/** @type {Promise<boolean> | null} */
let coach = null;

/** @param {string} cause */
function fail(cause) {
  crash = new Error(cause);
  worker.terminate();
  for (const { reject } of unanswered.splice(0)) reject(crash);
}

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Parameters<Calls[Name]>} args
 * @returns {Promise<Awaited<ReturnType<Calls[Name]>>>}
 */
function call(name, ...args) {
  return new Promise((resolve, reject) => {
    if (crash) return reject(crash);
    unanswered.push({ resolve, reject });
    worker.postMessage({ name, args });
  });
}

/** @param {string} name A file of this version. */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} could not be downloaded: status ${response.status}`);
  return response.arrayBuffer();
}

export async function connect() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("error", (event) => fail(event.message ?? "the worker could not be loaded"));
  worker.addEventListener("message", ({ data }) => (data.error ? fail(data.error) : unanswered.shift()?.resolve(/** @type {never} */ (data.result))));
  const home = location.origin + location.pathname.replace(/index\.html$/, "");
  await call("start", await download("blackjack.wasm"), home);
}

/** @returns {Promise<boolean>} Whether the coach's data is there. After a failure, the next call tries again. */
export async function loadCoach() {
  coach ??= download("coach.bin").then((bytes) => call("supplyCoachData", bytes)).catch(() => false);
  const isThere = await coach;
  if (!isThere) coach = null;
  return isThere;
}

/**
 * @param {AbortSignal} [unwanted] Given if the page is waiting.
 * @returns {Promise<boolean>} Whether the coach's data is there soon enough to be of use.
 */
async function waitForCoach(unwanted) {
  const within = (/** @type {number} */ milliseconds) => Promise.race([loadCoach(), new Promise((resolve) => setTimeout(resolve, milliseconds, null))]);
  if ((await within(UNNOTICED_MILLISECONDS)) === null && unwanted && !unwanted.aborted) {
    // A question that stayed open would seem to offer a way to take the answer back.
    closeDialogs();
    notify("Downloading the coach…");
  }
  return (await within(COACH_PATIENCE_MILLISECONDS)) && !unwanted?.aborted;
}

/** @param {URLSearchParams | Blob} body */
async function bytesOf(body) {
  return body instanceof Blob ? body.arrayBuffer() : new TextEncoder().encode(String(body)).buffer;
}

/** @type {import("./navigation.js").Ask} */
export async function askSite(address, body, unwanted) {
  if (body instanceof Blob && body.size > MAX_UPLOAD_MEBIBYTES * 2 ** 20) {
    return { status: 413, address, text: `Nothing was imported: the file is larger than the limit of ${MAX_UPLOAD_MEBIBYTES} MiB.` };
  }
  const respond = async () => call("respond", new URL(address, location.href).search || "?", body && (await bytesOf(body)));
  try {
    const answer = await respond();
    return answer.status === NEEDS_COACH && (await waitForCoach(unwanted)) ? await respond() : answer;
  } catch (error) {
    const text = crash ? `The game has stopped (${crash.message}). Reload the page to carry on.` : `The file could not be read (${error}).`;
    return { status: 0, address, text };
  }
}
