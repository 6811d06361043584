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
async function install() {
  const index = await fetch(INDEX, { cache: "no-cache" });
  const page = await index.text();
  if (!index.ok || !page.includes(version)) throw new Error("index.html is of another version");
  const cache = await caches.open(PREFIX + version);
  // The page has just fetched the version's own files, which never change, so the browser's copies will do.
  const mode = (/** @type {string} */ name) => (name.startsWith(version) ? "default" : "no-cache");
  await cache.addAll(Object.entries(files).map(([name, integrity]) => new Request(name, { integrity, cache: mode(name) })));
  // Made afresh, because a navigation refuses a response that a host has redirected.
  await cache.put(INDEX, new Response(page, { headers: index.headers }));
  await worker.skipWaiting();
}

/** The last whole version before this one stays, for a page that is still loading its files. */
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + version);
  let isOneKept = false;
  for (const cacheName of others.reverse()) {
    if (!isOneKept && (await caches.match(INDEX, { cacheName }))) isOneKept = true;
    else await caches.delete(cacheName);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const [path] = request.url.split(/[?#]/);
  const address = path === scope ? INDEX : path;
  const own = await caches.match(address, { cacheName: PREFIX + version });
  return own ?? (await caches.match(address)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
