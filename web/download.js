// Fetches wasm in the fewest bytes that the host allows. The page and the
// service worker share it, so that both ask for the same, cached, address.

/** @param {ReadableStream<Uint8Array<ArrayBuffer>>} bytes */
export const gunzip = (bytes) => bytes.pipeThrough(new DecompressionStream("gzip"));

/**
 * @param {Response} response
 * @param {Asset} asset
 */
function isCompressed({ ok, headers, type }, asset) {
  // Across origins the encoding may be hidden, but the length never is.
  const shorter = type === "cors" && Number(headers.get("Content-Length")) !== asset.size;
  return ok && (headers.has("Content-Encoding") || shorter);
}

/**
 * Streams a wasm program: as it is if the host compresses it, and otherwise
 * from the gzip copy beside it.
 * @param {Asset} asset
 * @param {RequestInit} [options] by default any stored copy will do, as the name holds a hash
 * @param {() => boolean} [expectCompression] true saves the round trip of asking
 * @returns {Promise<ReadableStream<Uint8Array<ArrayBuffer>>>}
 */
export async function download(asset, { cache = "force-cache", signal } = {}, expectCompression) {
  const ask = () => fetch(asset.url, { method: "HEAD", cache, signal }).then((head) => isCompressed(head, asset), () => false);
  if (expectCompression?.() || (await ask())) {
    const response = await fetch(asset.url, { cache, signal });
    if (response.body && isCompressed(response, asset)) return response.body;
    await response.body?.cancel();
  }
  const copy = await fetch(`${asset.url}.gz`, { cache, signal });
  if (!copy.ok || !copy.body) throw new Error(`the server answered ${copy.status}`);
  // Some hosts label a .gz as an encoding, and the browser has then undone it.
  const [sample, bytes] = copy.body.tee();
  const reader = sample.getReader();
  const { value } = await reader.read();
  reader.cancel().catch(() => {});
  return value?.[0] === 0x1f ? gunzip(bytes) : bytes;
}
