// The page's line to the site, which runs in a worker.

/** @typedef {import("./calls").Calls} Calls */
/** @typedef {import("./navigation.js").Answer} Answer */

/** The site's answer to a request that needs `coach.bin`. Nothing has been changed. */
const NEEDS_COACH = 424;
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
 * @param {string} name
 * @param {string} text
 */
function save(name, text) {
  const link = document.createElement("a");
  [link.download, link.href] = [name, URL.createObjectURL(new Blob([text], { type: "application/json" }))];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {URLSearchParams | Blob} body */
async function bytesOf(body) {
  return body instanceof Blob ? body.arrayBuffer() : new TextEncoder().encode(String(body)).buffer;
}

/** @type {import("./navigation.js").Ask} A download is saved, and answered with a sentence. */
export async function askSite(address, body) {
  if (body instanceof Blob && body.size > MAX_UPLOAD_MEBIBYTES * 2 ** 20) {
    return { status: 413, address, text: `Nothing was imported: the file is larger than the limit of ${MAX_UPLOAD_MEBIBYTES} MiB.` };
  }
  const respond = async () => call("respond", new URL(address, location.href).search, body && (await bytesOf(body)));
  try {
    let answer = await respond();
    if (answer.status === NEEDS_COACH && (await loadCoach())) answer = await respond();
    if (!answer.file) return answer;
    save(answer.file, answer.text);
    return { ...answer, text: `Your browser is downloading ${answer.file}.` };
  } catch (error) {
    const text = crash ? `The game has stopped (${crash.message}). Reload the page to carry on.` : `The file could not be read (${error}).`;
    return { status: 0, address, text };
  }
}
