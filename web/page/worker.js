// Talks to the worker, one task at a time. It lives for as long as it holds a
// summary. Otherwise each input gets a new one, as a wasm's memory never shrinks.
import { compile, workerScript } from "./assets.js";
import { notify } from "./dom.js";
import { feeder } from "./slices.js";

/** A read that ends sooner than this shows no progress, which would only flicker. */
const QUIET_MS = 150;

/**
 * @typedef {object} Task either an input to read, or commands for the summary
 * @property {Input} [input]
 * @property {boolean} [isAnswer] says that only the input's answers are new
 * @property {(worked: boolean) => void} [onDone] runs once the outcome is on show
 * @property {Uint8Array[]} [commands]
 * @property {number} [timer]
 * @property {boolean} [isCancelled]
 */

/** @type {Tell | undefined} */
let tell;
let address = "";
/** @type {Promise<[WebAssembly.Module, string]> | undefined} */
let program;
/** @type {RequestCache | undefined} */
let cache;
/** @type {Worker | undefined} */
let worker;
let holdsSummary = false;
/** @type {Task[]} */
let queue = [];
/** @type {Task | undefined} */
let current;
let drawnWidth = 0;

const chartWidth = () => Math.round((document.querySelector("main")?.clientWidth ?? 0) * 0.94);

/**
 * @param {Tell} listener
 * @param {string} publicAddress
 */
export function reportTo(listener, publicAddress) {
  [tell, address] = [listener, publicAddress];
  addEventListener("resize", () => holdsSummary && Math.abs(chartWidth() - drawnWidth) > 16 && command());
  next();
}

/** Ends the worker, and all that it holds or has yet to do. What came before the page was ready stays. */
export function end() {
  if (!tell) return;
  worker?.terminate();
  clearTimeout(current?.timer);
  [worker, current, queue, holdsSummary] = [undefined, undefined, [], false];
}

export const isBusy = () => [current, ...queue].some((task) => task?.commands);

const isForSummary = () => holdsSummary || isBusy();

/** Stops all reading. */
export function cancel() {
  queue = queue.filter((task) => !task.input);
  if (!isForSummary()) return end();
  if (!current?.input) return;
  current.isCancelled = true;
  worker?.postMessage({ cancel: true });
}

/**
 * Input waits its turn if it adds to a summary, and otherwise takes over from any other.
 * @param {Task} task
 */
export function read(task) {
  if (!isForSummary()) cancel();
  if (task.input === queue.at(-1)?.input) queue.pop();
  queue.push(task);
  next();
}

/**
 * Commands that come while the worker is busy go together, so that typing never waits on stale work.
 * @param {Uint8Array[]} commands
 */
export function command(...commands) {
  const last = queue.at(-1);
  if (last?.commands) last.commands.push(...commands);
  else if (tell) queue.push({ commands });
  else queue.unshift({ commands }); // The link comes before what was pasted as it loaded.
  next();
}

async function next() {
  if (!tell || current || queue.length === 0) return;
  const task = (current = /** @type {Task} */ (queue.shift()));
  let isQuiet = true;
  const progress = (/** @type {number} */ share) => current === task && !task.isCancelled && !isQuiet && tell?.("progress", share);
  if (task.input) task.timer = setTimeout(() => {
    isQuiet = false;
    progress(0);
  }, QUIET_MS);

  try {
    const [module, script] = await (program ??= Promise.all([compile(BUILD.reader, cache), workerScript()]));
    if (current !== task) return;
    if (!worker) (worker = new Worker(script)).postMessage({ module });
  } catch (error) {
    [program, cache] = [undefined, "reload"];
    if (current === task) failToLoad(task, /** @type {Error} */ (error).message);
    return;
  }
  const { input, isAnswer, commands } = task;
  const feed = feeder(input?.files ?? [], worker, progress);
  worker.onerror = () => crash(task);
  worker.onmessage = ({ data }) => {
    if (data.hungry) feed(data.hungry);
    else if (data.crashed) crash(task);
    else finish(task, data);
  };
  const files = input?.files.map(({ path, blob }) => ({ path, size: blob.size }));
  worker.postMessage({ task: { ...input, files, isAnswer, commands, address, width: (drawnWidth = chartWidth()) } });
  if (task.isCancelled) worker.postMessage({ cancel: true });
}

/**
 * @param {Task} task
 * @param {{reply: Uint8Array, holdsSummary: boolean}} answer
 */
function finish(task, answer) {
  clearTimeout(task.timer);
  [current, holdsSummary] = [undefined, answer.holdsSummary];
  if (!holdsSummary && queue.length === 0) end();
  tell?.("reply", answer.reply);
  if (!task.isCancelled) task.onDone?.(!document.querySelector("#paste[aria-invalid]"));
  next();
}

/**
 * @param {Task} task
 * @param {string} why
 */
function failToLoad(task, why) {
  clearTimeout(task.timer);
  current = undefined;
  if (task.commands) {
    queue.unshift(task);
    notify(`The summary could not be loaded (${why}). Its results are kept.`, "Retry", next);
    return;
  }
  tell?.("refused", `the reader could not be loaded (${why}). Check the connection, and try again`);
  task.onDone?.(false);
  next();
}

/** @param {Task} task */
function crash(task) {
  if (isForSummary()) notify("The summary has stopped, perhaps for lack of memory. A reload opens what its link holds.", "Reload", () => location.reload());
  end();
  if (!task.input) return;
  tell?.("refused", "the reader stopped, perhaps for lack of memory. The command line may manage: tokenrate summary FILE");
  task.onDone?.(false);
}
