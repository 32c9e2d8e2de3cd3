// Keeps the address's fragment and the calculator in step.

// Browsers refuse more than about 100 replaceState calls in 10 seconds. This
// allows a burst, and then one call each interval, which stays below that.
const BURST = 30;
const INTERVAL_MS = 150;

/** Keys that say how a frame looks. They are not inputs, and the root element has each as data. */
export const LOOK_KEYS = ["theme", "view", "show"];

const root = document.documentElement;

/** The single file's link is a fragment, which people add to an address that may have one. The last one counts. */
const lastFragment = () => location.hash.replace(/^.+(?=#[\w.]+=)/, "");

/** What the address should hold. It runs ahead of the address under a held key. */
let wanted = lastFragment();
/** The calculator's own spelling of what it shows. */
let shown = "";
let isFollowing = true;
let allowance = BURST;
let lastWrite = 0;
/** Set while a write is owed. */
let timer = 0;
let isKeyDown = false;
/**
 * What {@link park} was given, until the history entry has it.
 * @type {string | undefined}
 */
let toPark;
/** @type {string | undefined} */
let lastStep;

export const fragment = () => wanted;

/**
 * Takes in the first address, before anything is fetched or painted.
 * @param {boolean} embedded
 */
export function settle(embedded) {
  const { protocol, origin, pathname, search, hash } = location;
  if (embedded) {
    const keys = new URLSearchParams(hash.slice(1));
    for (const key of ["view", "show"]) {
      const value = keys.get(key);
      if (value) root.dataset[key] = value;
    }
  } else if (!BUILD.singleFile && protocol.startsWith("http") && !/\/(index(\.\w+)?)?$|\.html?$/.test(pathname)) {
    // The host served the folder without its slash, which the site's relative addresses need.
    history.replaceState(history.state, "", `${origin}${pathname}/${search}${hash}`);
  }
  if (wanted !== hash) write();
}

/**
 * Adds how the frame looks now to a fragment, so that a reload looks the same.
 * @param {string} inputs
 */
function withLook(inputs) {
  const given = new URLSearchParams(inputs.slice(1));
  const look = new URLSearchParams();
  for (const key of LOOK_KEYS) {
    const value = root.dataset[key];
    if (value && !given.has(key)) look.set(key, value);
  }
  return String(look) ? `#${look}${inputs.replace("#", "&")}` : inputs;
}

/**
 * Where others can open the calculator, or "" for a copy on a disk.
 * @param {boolean} embedded
 */
export function publicAddress(embedded) {
  if (!location.protocol.startsWith("http")) return BUILD.address.split("#")[0];
  const page = location.origin + location.pathname;
  return embedded ? new URL("index.html", page).href : page;
}

/**
 * Takes the fragment of what the calculator now shows. Only the user's own
 * changes are written: a link that was opened stays as it was spelt.
 * @param {string} next
 * @param {boolean} typedEarly
 */
export function show(next, typedEarly) {
  if (next !== shown && (!isFollowing || typedEarly)) {
    [wanted, lastStep] = [withLook(next), undefined];
    writeSoon();
  }
  shown = next;
}

/** Ends the following of the first address. */
export function follow() {
  isFollowing = false;
}

/** @param {() => void} open makes the calculator show what the address holds */
export function following(open) {
  isFollowing = true;
  open();
  follow();
}

/** A write takes as long as the rest of a keystroke. It waits for the key to come up, so the results show first. */
function writeSoon() {
  if (isKeyDown) timer ||= setTimeout(writeWithinLimit, INTERVAL_MS);
  else writeWithinLimit();
}

function cancelWrite() {
  clearTimeout(timer);
  timer = 0;
}

function writeWithinLimit() {
  const now = performance.now();
  allowance = Math.min(BURST, allowance + (now - lastWrite) / INTERVAL_MS);
  lastWrite = now;
  isKeyDown = false; // A key's release can go to another window.
  cancelWrite();
  if (allowance >= 1) {
    allowance--;
    write();
  }
  // Chrome drops a refused call silently, so look at what came of it.
  if (new URL(wanted, location.href).hash !== location.hash || toPark !== undefined) timer = setTimeout(writeWithinLimit, INTERVAL_MS);
}

/**
 * Writes the wanted fragment at once.
 * @param {object} [more] to keep with the history entry
 */
export function write(more) {
  try {
    history.replaceState({ ...history.state, parked: parked(), ...more }, "", location.href.split("#")[0] + wanted);
    if (history.state?.parked === toPark) toPark = undefined;
  } catch {
    // Safari throws when it refuses. writeWithinLimit tries again.
  }
}

/**
 * Keeps what the link leaves out, such as the other modes, with the history entry, where a reload and Back find it.
 * @param {string} lines
 */
export function park(lines) {
  if (lines === (parked() ?? "")) return;
  toPark = lines;
  writeSoon();
}

/** @returns {string | undefined} */
export const parked = () => toPark ?? history.state?.parked;

/** Makes Back return to what is on show now, unless it does already. */
export function markStep() {
  if (wanted === lastStep) return;
  write({ parked: parked() ?? "" });
  history.pushState(history.state, "");
  lastStep = wanted;
}

/**
 * Opens a fragment that came from the embedding page.
 * @param {string} next
 * @param {(fragment: string) => void} open
 */
export function replace(next, open) {
  wanted = withLook(next);
  writeSoon();
  open(next);
}

/**
 * Follows the keys, an edited address, Back and Forward.
 * @param {(fragment: string) => void} open
 */
export function watch(open) {
  addEventListener("keydown", () => (isKeyDown = true));
  addEventListener("keyup", () => {
    isKeyDown = false;
    if (timer) writeWithinLimit();
  });
  addEventListener("hashchange", () => {
    cancelWrite();
    if (location.hash && !location.hash.includes("=") && wanted.includes("=")) {
      write(); // The browser has scrolled to an anchor. The inputs return to the address.
      return;
    }
    [wanted, lastStep, toPark] = [lastFragment(), undefined, undefined];
    if (wanted !== location.hash) write();
    open(wanted);
  });
}
