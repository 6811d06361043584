// The page's connection to the site, which runs in a worker.

import { sleep } from "./dom.js";

/** @typedef {import("./calls").Calls} Calls */

/** How long the worker may take to start. A slow phone reads 10,000 games in a quarter of this. */
const FIRST_TIMEOUT_MILLISECONDS = 10_000;
/** The second try must allow for ten times as many games. */
const SECOND_TIMEOUT_MILLISECONDS = 120_000;

/** @type {Worker} */
let worker;
/** @type {{resolve(result: never): void, reject(error: Error): void}[]} */
const pendingCalls = [];
/** @type {Error | null} After a crash, the site's memory cannot be trusted. */
let crash = null;

/** @param {string} cause The error for every pending and later call. */
function stopAfterCrash(cause) {
  crash = new Error(cause);
  worker.terminate();
  for (const { reject } of pendingCalls.splice(0)) reject(crash);
}

/**
 * Calls a function in the worker, and returns its result.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Parameters<Calls[Name]>} args
 * @returns {Promise<Awaited<ReturnType<Calls[Name]>>>}
 */
export function callWorker(name, ...args) {
  return new Promise((resolve, reject) => {
    if (crash) return reject(crash);
    pendingCalls.push({ resolve, reject });
    worker.postMessage({ name, args });
  });
}

/** @param {string} name A file in this version's folder. */
export async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} could not be downloaded: status ${response.status}`);
  return response.arrayBuffer();
}

/** @param {string} address */
function startWorker(address) {
  worker = new Worker(new URL(address, import.meta.url), { type: "module" });
  worker.addEventListener("error", (event) => stopAfterCrash(event.message ?? "the worker could not be loaded"));
  worker.addEventListener("message", ({ data }) => {
    if (data.error) stopAfterCrash(data.error);
    else pendingCalls.shift()?.resolve(/** @type {never} */ (data.result));
  });
}

/** Starts the site in a worker, with one more try if the first hangs. */
export async function connect() {
  startWorker("worker.js");
  const home = location.origin + location.pathname.replace(/index\.html$/, "");
  const code = await download("blackjack.wasm");
  /** @param {number} milliseconds */
  const startsWithin = (milliseconds) => Promise.race([callWorker("start", code, home).then(() => true), sleep(milliseconds)]);
  if (await startsWithin(FIRST_TIMEOUT_MILLISECONDS)) return;
  // Nothing tells the page if a worker's script or its storage never comes, so a second worker is tried.
  // Its address differs, or the browser would wait for the first download.
  worker.terminate();
  pendingCalls.length = 0;
  startWorker("worker.js?again");
  if (!(await startsWithin(SECOND_TIMEOUT_MILLISECONDS))) throw new Error("the worker did not start in two minutes");
}
