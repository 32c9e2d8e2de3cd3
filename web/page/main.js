// The page's glue. It starts the Go program, and offers it what Go cannot reach
// by itself as `window.tokenrate`. It computes no metric.
import * as address from "./address.js";
import * as frame from "./frame.js";
import { watchAnchors } from "./anchors.js";
import { answer, chooseFolder, forget, paste, watchInput } from "./input.js";
import { preparePreview } from "./preview.js";
import { runProgram } from "./program.js";
import { allowOwnOriginInSandbox } from "./sandbox.js";
import * as waiting from "./waiting.js";
import * as worker from "./worker.js";

const embedded = document.documentElement.hasAttribute("data-embedded");

/** @type {Tell | undefined} */
let tell;
/** Set while the worker has yet to give the summary of the link. */
let isAwaitingLink = false;

const markReady = () => document.documentElement.toggleAttribute("data-ready", Boolean(tell) && !isAwaitingLink);

/**
 * @param {string} fragment
 * @param {boolean} isFollowed says that it is the link's own
 */
function show(fragment, isFollowed) {
  if (isFollowed) address.following(() => address.show(fragment, false));
  else address.show(fragment, waiting.typed.length > 0);
  isAwaitingLink = false;
  markReady();
}

function awaitLink() {
  isAwaitingLink = true;
  markReady();
}

/** @param {string} fragment */
function open(fragment) {
  if (!tell) {
    waiting.showLink(fragment);
    return;
  }
  address.following(() => tell?.("open", fragment));
}

/** @param {string} selector */
function focus(selector) {
  const element = /** @type {HTMLElement | null} */ (document.querySelector(selector));
  element?.focus({ preventScroll: embedded });
  if (element && embedded) frame.reveal(element);
  if (element instanceof HTMLInputElement) element.select();
}

/** Returns an embed to its author's values. */
function restore() {
  paste("");
  address.replace(frame.authoredFragment(), open);
}

/** Follows an embed's `view` and `show`. */
function followLook() {
  tell?.("look", null);
  worker.refit();
}

/** @param {Tell} listener */
function ready(listener) {
  tell = listener;
  address.follow();
  waiting.handOver();
  worker.reportTo(listener, address.publicAddress(embedded));
  markReady();
  if (!embedded) tokenrateLate.goOffline(address.write);
}

address.settle(embedded);
Object.assign(window, {
  tokenrate: {
    embedded,
    address: address.publicAddress(embedded),
    fragment: address.fragment,
    typed: waiting.typed,
    ready,
    show,
    awaitLink,
    announce: frame.announce,
    paste,
    forget,
    answer,
    chooseFolder,
    command: worker.command,
    cancel: worker.cancel,
    end: worker.end,
    isBusy: worker.isBusy,
    markStep: () => embedded || address.markStep(), // A frame leaves its host's history alone.
    park: address.park,
    parked: address.parked,
    copy: async (/** @type {string} */ text) => tell?.("copied", await tokenrateLate.copy(text)),
    save: (/** @type {string} */ name, /** @type {string} */ text) => tokenrateLate.save(name, text),
    focus,
    restore: () => queueMicrotask(restore), // The Go program is in the middle of a change.
    look: document.documentElement.dataset,
    preparePreview,
  },
});

if (embedded) allowOwnOriginInSandbox();
runProgram();
waiting.standIn(address.fragment());
address.watch(open);
watchAnchors(embedded);
watchInput(() => tell?.("idle", null));
if (embedded) frame.connect((fragment) => address.replace(fragment, open), followLook);
