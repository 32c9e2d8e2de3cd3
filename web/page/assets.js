// Gets the site's programs and texts: from the network, or out of the single file.
import { download, gunzip } from "../download.js";
import { parsed } from "./dom.js";

/** @param {string} id */
async function inlined(id) {
  await parsed;
  return document.getElementById(id)?.textContent ?? "";
}

/**
 * A page that was opened or cached before an update may ask for files that are gone.
 * @param {Error} error which is a TypeError if the network failed
 * @returns {never}
 */
function adviseReload(error) {
  if (error instanceof TypeError || BUILD.singleFile) throw error;
  throw new Error(`${error.message}. If the site has been updated, reload the page`);
}

/**
 * Makes up for a failed download with the copy that is stored for offline use. The service
 * worker does that for most pages, but not for one that was opened without its folder's slash.
 * @param {string} url
 * @param {Error} error
 */
async function stored(url, error) {
  const hasStorage = isSecureContext && window.origin !== "null";
  const copy = hasStorage && (await caches.match(url).catch(() => undefined));
  return copy ? copy.blob() : adviseReload(error);
}

/**
 * @param {string} url
 * @param {RequestCache} [cache]
 */
async function fetched(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Some hosts answer any missing file with a page.
  if (response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error("the server answered with a page");
  return response.text();
}

/**
 * @param {string} url
 * @param {RequestCache} [cache]
 */
export const text = (url, cache) =>
  BUILD.singleFile ? inlined(url) : fetched(url, cache).catch(async (error) => (await stored(url, error)).text());

/**
 * Runs late.js, once. It goes in as an inline script, which the page's policy knows by its hash.
 * @param {RequestCache} [cache]
 */
export async function runLateScript(cache) {
  const hasRun = () => "tokenrateLate" in window;
  const source = await text(BUILD.late, cache);
  if (hasRun()) return;
  // Git may have changed the line endings on the way to the host.
  document.head.append(Object.assign(document.createElement("script"), { text: source.replaceAll("\r\n", "\n") }));
  if (!hasRun()) throw new Error("the host has changed or forbidden its script");
}

/** @param {string} base64 */
function decode(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Blob([bytes]).stream();
}

/** A host that compressed this page probably compresses wasm too. */
function cameCompressed() {
  const [page] = /** @type {(PerformanceNavigationTiming & { contentEncoding?: string })[]} */ (performance.getEntriesByType("navigation"));
  // Older browsers tell only the sizes, which are 0 until the page is all there.
  return Boolean(page?.contentEncoding) || page?.encodedBodySize < page?.decodedBodySize;
}

/**
 * Compiles a wasm program while it arrives.
 * @param {Asset} asset
 * @param {RequestCache} [cache]
 * @param {(share: number) => void} [onProgress]
 */
export async function compile(asset, cache, onProgress) {
  const bytes = BUILD.singleFile
    ? gunzip(decode(await inlined(asset.url)))
    : await download(asset, cache, cameCompressed).catch(async (error) => (await stored(asset.url, error)).stream());
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      onProgress?.((loaded += chunk.length) / asset.size);
      controller.enqueue(chunk);
    },
  });
  const response = new Response(bytes.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
  return WebAssembly.compileStreaming(response).catch(adviseReload);
}

/**
 * Gives the worker's script as a blob address, the one kind that a worker can
 * start from on file: and in a sandbox.
 */
export async function workerScript() {
  return URL.createObjectURL(new Blob([await text(BUILD.worker)], { type: "text/javascript" }));
}
