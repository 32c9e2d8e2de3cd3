// Lists the files of a drop or a choice, folders and all.

/** One more than a summary takes, which is enough for it to refuse. */
const ENOUGH = 1001;

/**
 * Leaves out what is hidden inside a folder, such as .git.
 * @param {string} path
 */
const isShown = (path) => !path.includes("/.");

/**
 * @param {FileList} files
 * @returns {Named[]}
 */
export const chosen = (files) =>
  [...files].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob })).filter(({ path }) => isShown(path)).slice(0, ENOUGH);

/**
 * @param {FileSystemEntry} entry
 * @param {Named[]} found
 */
async function walk(entry, found) {
  const path = entry.fullPath.slice(1);
  if (!isShown(path) || found.length >= ENOUGH) return;
  if (entry.isFile) {
    // One that cannot be opened is listed as empty, so that it is named.
    const blob = await new Promise((resolve) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve(new Blob())));
    found.push({ path, blob });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (batch.length === 0 || found.length >= ENOUGH) return;
    for (const inner of batch) await walk(inner, found);
  }
}

/**
 * Must be called during the drop, after which its items are gone.
 * @param {DataTransfer} transfer
 */
export async function dropped(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosen(transfer.files);
  /** @type {Named[]} */
  const found = [];
  for (const entry of entries) await walk(entry, found);
  return found;
}
