/**
 * Keeps the site for use with no network. The build puts it at the site's root, after a line that sets RELEASE.
 *
 * Each hashed folder has a cache, named by the folder's address, since one origin may hold many sites.
 * A release's pages are kept with its assets. A new worker takes over as soon as it has its whole release,
 * and goes on serving an open tab's older files from their own cache. Workbox would delete those at once.
 */

/** @typedef {{waitUntil: (work: Promise<unknown>) => void}} Extendable */

// TypeScript cannot have the types of both a page and a service worker in one project.
const worker = /** @type {any} */ (self);
/** @type {{assets: string, paths: string[], ownCodePaths: string[]}} The assets' folder and every file, from the site's root. */
const { assets, paths, ownCodePaths } = worker.RELEASE;
/** @type {string} */
const root = worker.registration.scope;
const DOWNLOADS_AT_ONCE = 4;
/** Someone who serves the site to their own computer wants to see the latest build. */
const IS_LOCAL = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** The hashed folder of this site that an address is in, if any. @param {string} url */
function folderOf(url) {
  const [folder] = url.slice(root.length).match(/^(assets|python)\/[0-9a-f]{12}\//) ?? [];
  return folder && url.startsWith(root) ? root + folder : undefined;
}

/** @param {string} url */
const cacheOf = (url) => folderOf(url) ?? root + assets;
const urls = new Set(paths.map((path) => root + path));
const ownCaches = new Set([...urls].map(cacheOf));

/** What a page has just fetched comes from the browser's own cache. @param {string} url */
async function keep(url) {
  const response = await fetch(url, { cache: folderOf(url) ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${url}`);
  if (url.endsWith("/") && !(await response.clone().text()).includes(assets)) {
    throw new Error(`${url} is of another release`);
  }
  await (await caches.open(cacheOf(url))).put(url, response);
}

/** Whether the reader has opened an editor, in this release or in one that is still kept. */
async function keepsOwnCode() {
  const names = (await caches.keys()).filter(folderOf);
  const found = names.map((cacheName) => caches.match(`${cacheName}own-code.zip.zlib`, { cacheName }));
  return (await Promise.all(found)).some(Boolean);
}

/** Download what is missing: all of a new release, or what another site on this origin has deleted. */
async function fill(withOwnCode = false) {
  const missing = new Set(urls);
  if (withOwnCode || (await keepsOwnCode())) for (const path of ownCodePaths) missing.add(root + path);
  for (const name of ownCaches) {
    for (const { url } of await (await caches.open(name)).keys()) missing.delete(url);
  }
  const queue = missing.values();
  const download = async () => {
    for (const url of queue) await keep(url);
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, download));
}

/** Each open page holds a lock that is named as its release's cache is. */
async function deleteUnusedCaches() {
  const names = (await caches.keys()).filter((name) => folderOf(name) && !ownCaches.has(name));
  const { held = [] } = await navigator.locks.query();
  const { installing, waiting } = worker.registration;
  if (installing || waiting || held.some(({ name = "" }) => names.includes(name))) return;
  await Promise.all(names.map((name) => caches.delete(name)));
}

/** @param {Request} request @param {string} url */
async function answer(request, url) {
  const kept = () => caches.match(url, { cacheName: cacheOf(url), ignoreVary: true }).catch(() => undefined);
  if (IS_LOCAL && !folderOf(url)) return fetch(request).catch(async () => (await kept()) ?? Response.error());
  return (await kept()) ?? fetch(request);
}

worker.oninstall = (/** @type {Extendable} */ event) =>
  event.waitUntil(fill().then(() => worker.skipWaiting()));

worker.onactivate = (/** @type {Extendable} */ event) => event.waitUntil(worker.clients.claim());

// A page asks which release is kept, or says that an editor has been opened.
worker.onmessage = (/** @type {Extendable & MessageEvent} */ event) =>
  event.waitUntil(
    fill(event.data === "keep the files for own code")
      .then(deleteUnusedCaches)
      .then(() => event.source?.postMessage(root + assets)),
  );

worker.onfetch = (
  /** @type {{request: Request, respondWith: (answer: Promise<Response>) => void}} */ event,
) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (request.method === "GET" && (urls.has(url) || folderOf(url))) event.respondWith(answer(request, url));
};
