// Carries what the address cannot hold through a reload, in the tab's own storage.

/** Taken now, since program.js hides it from go-app. A sandbox has none. */
const storage = (() => {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
})();

/** Frames share their tab's storage, and what was kept belongs with one link. */
const key = () => `tokenrate ${location.href}`;

/** @param {Kept} kept */
export function keep(kept) {
  try {
    storage?.setItem(key(), JSON.stringify(kept));
  } catch {
    // Only a paste of megabytes is too much. The rest can do without it.
    if (kept.unread) keep({ ...kept, unread: undefined });
  }
}

/**
 * Gives what was kept, once.
 * @returns {Kept | null}
 */
export function takeKept() {
  const kept = storage?.getItem(key());
  storage?.removeItem(key());
  return JSON.parse(kept ?? "null");
}
