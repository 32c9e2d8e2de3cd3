// The service worker. It keeps one whole release, and answers only for that
// release's files: the origin may well belong to somebody's docs site.
import { download } from "./download.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

// A scope has no spaces, so no other copy's cache names begin like these.
const OURS = `tokenrate ${scope} `;
const CURRENT = OURS + BUILD.release;
const PAGES = ["index.html", "embed.html"];
/** What a page of any release may ask for. */
const PROGRAM = /^assets\/(calculator|reader|worker|late|measure|tools)-[0-9a-f]{12}\.(wasm|js|txt)$/;

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetch(name, { cache: "no-cache" });
  const body = await response.blob();
  // A CDN may still hold the last release's page, and some hosts answer any
  // missing file with one.
  const isRight = PAGES.includes(name) ? (await body.text()).includes(BUILD.release) : !body.type.startsWith("text/html");
  if (!response.ok || !isRight) throw new Error(`${name} is not this release's`);
  // The host's policies stay. These describe only how the body travelled.
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Transfer-Encoding", "Vary"]) headers.delete(name);
  // Made anew, since a response that was redirected cannot answer a navigation.
  return new Response(body, { headers });
}

/**
 * @param {Asset} asset
 * @param {RequestCache} [cache]
 */
async function fetchWasm(asset, cache) {
  const body = await new Response(await download(asset, { cache })).blob();
  if (body.size !== asset.size) throw new Error(`${asset.url} is not whole`);
  // The encoding tells download() that there is nothing smaller to look for.
  return new Response(body, { headers: { "Content-Type": "application/wasm", "Content-Encoding": "identity" } });
}

/** Stores nothing unless everything has arrived. */
async function install() {
  const files = await Promise.all([
    ...[...PAGES, ...BUILD.files].map(async (url) => ({ url, response: await fetchFile(url) })),
    ...[BUILD.calculator, BUILD.reader].map(async (asset) => ({
      url: asset.url,
      response: await fetchWasm(asset).catch(() => fetchWasm(asset, "reload")),
    })),
  ]);
  const cache = await caches.open(CURRENT);
  await Promise.all(files.map(({ url, response }) => cache.put(url, response)));
}

/** Stores the release again if any of it is gone: the origin's other programs may clear every cache. */
async function isAllStored() {
  const names = [...PAGES, ...BUILD.files, BUILD.calculator.url, BUILD.reader.url];
  const found = await Promise.all(names.map((name) => caches.match(scope + name, { cacheName: CURRENT })));
  return found.every(Boolean) || install().then(() => true, () => false);
}

/**
 * Stores a page again, as the host may have changed its headers since.
 * @param {string} name
 */
async function refresh(name) {
  const response = await fetchFile(name).catch(() => undefined); // Offline, the stored one stands.
  if (response && (await caches.has(CURRENT))) await (await caches.open(CURRENT)).put(name, response);
}

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(OURS));

/**
 * A file's name within the site, or undefined for an address outside it.
 * @param {string} url
 */
function nameOf(url) {
  const address = url.split(/[?#]/)[0];
  return address.startsWith(scope) ? address.slice(scope.length) || "index.html" : undefined;
}

/**
 * The page that a name stands for, if any. Some hosts drop the ".html".
 * @param {string} [name]
 */
const pageOf = (name) => PAGES.find((page) => page === name || page === `${name}.html`);

/** Removes other releases, unless an open page may still need one's reader. */
async function tidy() {
  const { installing, waiting } = worker.registration;
  const clients = await worker.clients.matchAll({ includeUncontrolled: true });
  if (installing || waiting || clients.filter(({ url }) => pageOf(nameOf(url))).length > 1) return;
  await Promise.all((await ourCaches()).map((name) => name === CURRENT || caches.delete(name)));
}

/**
 * @param {string} name
 * @param {Request} request
 */
async function answer(name, request) {
  for (const cacheName of PROGRAM.test(name) ? await ourCaches() : [CURRENT]) {
    const stored = await caches.match(scope + name, { cacheName });
    if (stored) return request.method === "HEAD" ? new Response(null, stored) : stored;
  }
  return fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  if (event.data === "take over") worker.skipWaiting();
  else if (event.data === "is all stored?") event.waitUntil(isAllStored().then((isStored) => event.ports[0].postMessage(isStored)));
  else event.source?.postMessage({ release: BUILD.release });
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const name = nameOf(request.url) ?? "";
  const page = pageOf(name);
  const isOurs = page || BUILD.files.includes(name) || PROGRAM.test(name);
  if (!isOurs || !["GET", "HEAD"].includes(request.method)) return;
  // On other hosts "embed" may be somebody else's page, so the host is asked first.
  if (page && page !== name) return event.respondWith(fetch(request).catch(() => answer(page, request)));
  event.respondWith(answer(name, request));
  if (page) event.waitUntil(refresh(page));
  // Whichever page asks for this release's calculator is of this release.
  if (name === BUILD.calculator.url) event.waitUntil(tidy());
});
