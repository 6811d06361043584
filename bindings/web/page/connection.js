// The page's line to the site, which runs in a worker.

/** @typedef {import("./calls").Calls} Calls */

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

export async function connect() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("error", (event) => fail(event.message ?? "the worker could not be loaded"));
  worker.addEventListener("message", ({ data }) => {
    if (data.error) fail(data.error);
    else unanswered.shift()?.resolve(/** @type {never} */ (data.result));
  });
  const home = location.origin + location.pathname.replace(/index\.html$/, "");
  await call("start", await download("blackjack.wasm"), home);
}
