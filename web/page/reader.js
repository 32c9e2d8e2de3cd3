// Loads the worker's program when it is first needed, and shows how far a task has got.
import { compile, workerScript } from "./assets.js";
import { notify } from "./dom.js";
import { untilLoaded } from "./retry.js";

/** @type {Promise<[WebAssembly.Module, string]> | undefined} */
let program;
/**
 * Set until the program has arrived.
 * @type {Loading | undefined}
 */
let loading;
/** @type {{about: Loading, dismiss: () => void} | undefined} */
let notice;

export const isReaderLoaded = () => program !== undefined && !loading;

/**
 * Gives the wasm and the address of its script.
 * @param {() => void} onChange runs as they arrive, stall or fail
 */
export function loadReader(onChange) {
  if (loading?.trouble) loading.retry();
  program ??= untilLoaded(
    (attempt) => Promise.all([compile(BUILD.reader, attempt), workerScript(attempt)]),
    (now) => {
      loading = now;
      onChange();
    },
  ).finally(() => (loading = undefined));
  return program;
}

/**
 * Has the notice say what holds up a task, for as long as that is so.
 * @param {Task | undefined} task
 */
export function showTrouble(task) {
  const about = task && loading?.trouble ? loading : undefined;
  if (about === notice?.about) return;
  notice?.dismiss();
  const [what, kept] = task?.input ? ["reader", "Your input is"] : ["summary", "Its results are"];
  notice = about && { about, dismiss: notify(`The ${what} ${about.trouble}. ${kept} kept.`, "Retry", about.retry) };
}

/**
 * What the page is to show of a task's progress. A share of -1 only shows that work goes on.
 * @param {Task | undefined} task
 * @returns {{stage: string, share: number, canCancel?: boolean}}
 */
export function progressOf(task) {
  if (!task?.isSlow || !(loading || task.input)) return { stage: "", share: 0 };
  const { input, share = 0 } = task;
  const canCancel = Boolean(input);
  if (loading) return { stage: `${loading.trouble ? "Waiting for" : "Loading"} the ${input ? "reader" : "summary"}`, share: loading.share, canCancel };
  return share < 1 ? { stage: "Reading", share, canCancel } : { stage: "Working out the results", share: -1, canCancel };
}
