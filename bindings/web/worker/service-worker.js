// Keeps one whole version of the site for use offline. `index.html` names a folder that holds only its own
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

/** Fails if a file is missing or of another version, as in the middle of an upload. The browser tries again later. */
async function fillCache() {
  const index = await fetch(INDEX, { cache: "no-cache" });
  const page = await index.text();
  if (!index.ok || !page.includes(version)) throw new Error("index.html is of another version");
  const cache = await caches.open(PREFIX + version);
  // The page has just fetched the version's own files, which never change, so the browser's copies will do.
  const mode = (/** @type {string} */ name) => (name.startsWith(version) ? "default" : "no-cache");
  await cache.addAll(Object.entries(files).map(([name, integrity]) => new Request(name, { integrity, cache: mode(name) })));
  // Made afresh, because a navigation refuses a response that a host has redirected.
  await cache.put(INDEX, new Response(page, { headers: index.headers }));
}

/** @returns {Promise<string[]>} The caches of other versions, the newest first. */
async function otherCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + version).reverse();
}

/** The last whole version before this one stays, for a page that is still loading its files. */
async function activate() {
  let isOneKept = false;
  for (const cacheName of await otherCaches()) {
    if (!isOneKept && (await caches.match(INDEX, { cacheName }))) isOneKept = true;
    else await caches.delete(cacheName);
  }
  await worker.clients.claim();
}

/** @param {FetchEvent} event */
async function answer(event) {
  const [path] = event.request.url.split(/[?#]/);
  const address = path === scope ? INDEX : path;
  const own = await caches.match(address, { cacheName: PREFIX + version });
  if (own) return own;
  // Another site on this host has cleared the caches. If the host has moved on, the next version fills its own.
  if (address === INDEX) event.waitUntil(fillCache().catch(() => {}));
  const [previous] = address === INDEX ? [] : await otherCaches();
  return (previous && (await caches.match(address, { cacheName: previous }))) || fetch(event.request);
}

worker.addEventListener("install", (event) => event.waitUntil(fillCache().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event));
});
