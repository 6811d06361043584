// The page's line to the site, which runs in a worker.

import { pause } from "./dom.js";

/** @typedef {import("./calls").Calls} Calls */

/** Even 10,000 games on a slow phone are read in a quarter of this. */
const STALLED_MILLISECONDS = 10_000;
/** For the second try, which must also suit someone with ten times as many. */
const HOPELESS_MILLISECONDS = 120_000;

/** @type {Worker} */
let worker;
/** @type {{resolve(result: never): void, reject(error: Error): void}[]} */
const unanswered = [];
/** @type {Error | null} After a crash, the site's memory cannot be trusted. */
let crash = null;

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
export function call(name, ...args) {
  return new Promise((resolve, reject) => {
    if (crash) return reject(crash);
    unanswered.push({ resolve, reject });
    worker.postMessage({ name, args });
  });
}

/** @param {string} name A file of this version. */
export async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} could not be downloaded: status ${response.status}`);
  return response.arrayBuffer();
}

/** @param {string} address */
function startWorker(address) {
  worker = new Worker(new URL(address, import.meta.url), { type: "module" });
  worker.addEventListener("error", (event) => fail(event.message ?? "the worker could not be loaded"));
  worker.addEventListener("message", ({ data }) => {
    if (data.error) fail(data.error);
    else unanswered.shift()?.resolve(/** @type {never} */ (data.result));
  });
}

export async function connect() {
  startWorker("worker.js");
  const home = location.origin + location.pathname.replace(/index\.html$/, "");
  const code = await download("blackjack.wasm");
  /** @param {number} milliseconds */
  const startsWithin = (milliseconds) => Promise.race([call("start", code, home).then(() => true), pause(milliseconds)]);
  if (await startsWithin(STALLED_MILLISECONDS)) return;
  // Nothing tells the page if a worker's script or its storage never comes, so one more gets a try.
  // Its address differs, or the browser would wait for the first download.
  worker.terminate();
  unanswered.length = 0;
  startWorker("worker.js?again");
  if (!(await startsWithin(HOPELESS_MILLISECONDS))) throw new Error("the worker did not start in two minutes");
}
