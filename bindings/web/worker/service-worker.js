// Caches one whole version of the site for use offline. `index.html` names a folder that holds only its own
// version's files, so old and new ones cannot mix.

/* global RELEASE */

/**
 * The build puts `RELEASE` above: the folder's name, and each file but `index.html` with its hash.
 * @type {{version: string, files: Record<string, string>}}
 */
// @ts-expect-error It is not in the source.
const { version, files } = RELEASE;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites may share this host, and so its caches. */
const PREFIX = `blackjack ${scope} `;
const INDEX = `${scope}index.html`;
const CARRIAGE_RETURN = 13;

/** @param {string} name A file to download, which must have the hash that this version expects. */
async function fetchChecked(name) {
  // The page has just fetched the version's own files, which never change, so the browser's copies will do.
  const response = await fetch(name, { cache: name.startsWith(version) ? "default" : "no-cache" });
  // Some hosts change the line ends of text files, so the hash leaves out carriage returns.
  const bytes = new Uint8Array(await response.clone().arrayBuffer()).filter((byte) => byte !== CARRIAGE_RETURN);
  const hash = btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
  if (`sha256-${hash}` !== files[name]) throw new Error(`${name} is missing, or is of another version`);
  return response;
}

/** Caches this version's files. Fails if one is missing or of another version, as during an upload. The browser retries later. */
async function fillCache() {
  const index = await fetch(INDEX, { cache: "no-cache" });
  const page = await index.text();
  if (!index.ok || !page.includes(version)) throw new Error("index.html is of another version");
  const cache = await caches.open(PREFIX + version);
  const responses = await Promise.all(Object.keys(files).map(fetchChecked));
  await Promise.all(Object.keys(files).map((name, index) => cache.put(name, responses[index])));
  // The response is rebuilt, because a navigation refuses a response that a host has redirected.
  await cache.put(INDEX, new Response(page, { headers: index.headers }));
}

/** @returns {Promise<string[]>} The caches of other versions, the newest first. */
async function otherCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + version).reverse();
}

/** Deletes old caches and takes over the open pages. The last whole version stays, for a page that is still loading. */
async function activate() {
  let foundPrevious = false;
  for (const cacheName of await otherCaches()) {
    if (!foundPrevious && (await caches.match(INDEX, { cacheName }))) foundPrevious = true;
    else await caches.delete(cacheName);
  }
  await worker.clients.claim();
}

/** @param {FetchEvent} event A request to answer from this version's cache, the previous one's, or the network. */
async function respond(event) {
  const [path] = event.request.url.split(/[?#]/);
  const address = path === scope ? INDEX : path;
  const cached = await caches.match(address, { cacheName: PREFIX + version });
  if (cached) return cached;
  // Another site on this host has cleared the caches. If the host has moved on, the next version fills its own.
  if (address === INDEX) event.waitUntil(fillCache().catch(() => {}));
  const [previous] = address === INDEX ? [] : await otherCaches();
  return (previous && (await caches.match(address, { cacheName: previous }))) || fetch(event.request);
}

worker.addEventListener("install", (event) => event.waitUntil(fillCache().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event));
});
