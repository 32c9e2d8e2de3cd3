// Talks to the worker, one task at a time. It lives for as long as it holds a
// summary. Otherwise each input gets a new one, as a wasm's memory never shrinks.
import { notify } from "./dom.js";
import { isReaderLoaded, loadReader, progressOf, showTrouble } from "./reader.js";

/** A task that ends sooner than this shows no progress, which would only flicker. */
const QUIET_MS = 150;
/** A picture that was left out of the answer to a key is asked for this much later, unless another key has come. */
const PICTURE_MS = 40;

/** @type {Tell | undefined} */
let tell;
let address = "";
/** @type {Worker | undefined} */
let worker;
let holdsSummary = false;
let holdsExample = false;
/** Says that the worker is to forget its last reading, which the page has not shown. */
let takesBack = false;
/** @type {Task[]} */
let queue = [];
/** @type {Task | undefined} */
let current;
/**
 * A reading that would have overwritten newer typing, and is offered instead.
 * @type {Task | undefined}
 */
let offered;
/** @type {(() => void)[]} */
const awaitingReadings = [];
let shownStage = "";
let pictureTimer = 0;
let drawn = { width: 0, isCompact: false };

const roomForChart = () => ({
  width: Math.round((document.querySelector("main")?.clientWidth ?? 0) * 0.94),
  isCompact: document.documentElement.dataset.view === "compact",
});

/** Has the chart drawn again if it no longer suits its room. */
export function refit() {
  const { width, isCompact } = roomForChart();
  if (holdsSummary && (Math.abs(width - drawn.width) > 16 || isCompact !== drawn.isCompact)) command();
}

/**
 * @param {Tell} listener
 * @param {string} publicAddress
 */
export function reportTo(listener, publicAddress) {
  [tell, address] = [listener, publicAddress];
  addEventListener("resize", refit);
  next();
}

/** Ends the worker, and all that it holds or has yet to do. What came before the page was ready stays. */
export function end() {
  if (!tell) return;
  worker?.terminate();
  [worker, current, offered, queue, holdsSummary, takesBack] = [undefined, undefined, undefined, [], false, false];
  showState();
}

export const isBusy = () => [current, ...queue].some((task) => task?.commands);

const isForSummary = () => holdsSummary || isBusy();

const readings = () => [current ?? [], queue].flat().filter((task) => task.input && !task.isCancelled);

/** The inputs that have yet to be shown. */
export const unread = () => [offered ?? [], readings()].flat();

/** Tells the readings under way that the user has typed since. */
export function overtake() {
  for (const task of readings()) task.isOvertaken = true;
  showState();
}

/** @param {() => void} act runs once nothing is being read */
export function afterReading(act) {
  if (readings().length > 0) awaitingReadings.push(act);
  else act();
}

/** Stops all reading. Nothing will come of it, however far it has got. */
export function cancel() {
  [queue, offered] = [queue.filter((task) => !task.input), undefined];
  if (!isForSummary()) {
    end();
  } else if (current?.input && !worker) {
    current = undefined;
    next();
  } else if (current?.input) {
    current.isCancelled = true;
    worker?.postMessage({ cancel: true });
  }
  showState();
}

/**
 * Input waits its turn if it adds to a summary, and otherwise takes over from any other.
 * @param {Task} task
 */
export function read(task) {
  if (!isForSummary()) cancel();
  if (task.input === queue.at(-1)?.input) queue.pop();
  queue.push(task);
  offered = undefined;
  next();
  showState();
}

/** Reads what was offered again, now that it may take the calculator. */
export function acceptOffer() {
  if (offered) read({ ...offered, isOvertaken: false, isSlow: false, share: 0 });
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

/**
 * Hiding the results for each of these would make them flicker.
 * @param {Task} task
 */
const isSmallChange = (task) => isReaderLoaded() && (task.isEdit || task.isAnswer);

/** Hides the results that a reading is about to replace, and shows its progress. */
function showState() {
  const replacesResults = (/** @type {Task} */ task) => !task.isOvertaken && (task.isSlow || !isSmallChange(task));
  document.documentElement.toggleAttribute("data-reading", (!holdsSummary || holdsExample) && readings().some(replacesResults));
  // Later, since the Go program may be the caller.
  queueMicrotask(() => {
    const task = current?.isCancelled ? undefined : current;
    const progress = progressOf(task);
    showTrouble(task);
    if (progress.stage || shownStage) tell?.("progress", progress);
    shownStage = progress.stage;
    if (readings().length === 0) for (const act of awaitingReadings.splice(0)) act();
  });
}

async function next() {
  if (!tell || current || queue.length === 0) return;
  const task = (current = /** @type {Task} */ (queue.shift()));
  const advance = (/** @type {Task} */ news) => {
    Object.assign(task, news);
    showState();
  };
  setTimeout(advance, QUIET_MS, { isSlow: true });

  const [module, script] = await loadReader(showState);
  if (current !== task) return;
  if (!worker) (worker = new Worker(script)).postMessage({ module });
  showState();
  const { input, isAnswer, commands } = task;
  const feed = tokenrateLate.feeder(input?.files ?? [], worker, (share) => advance({ share }));
  worker.onerror = () => crash(task);
  worker.onmessage = ({ data }) => {
    if (data.hungry) feed(data.hungry);
    else if (data.crashed) crash(task);
    else finish(task, data);
  };
  const files = input?.files.map(({ path, blob }) => ({ path, size: blob.size }));
  drawn = roomForChart();
  worker.postMessage({ task: { ...input, ...drawn, text: undefined, files, isAnswer, commands, takesBack, address } });
  if (task.isCancelled) worker.postMessage({ cancel: true });
}

/**
 * @param {Task} task
 * @param {{reply: Uint8Array, holdsSummary: boolean, holdsExample: boolean, lacksPicture: boolean, takesCalculator: boolean}} answer
 */
function finish(task, answer) {
  const isOffered = !task.isCancelled && task.isOvertaken && answer.takesCalculator;
  const isShown = !task.isCancelled && !isOffered;
  [current, takesBack] = [undefined, !isShown];
  if (isShown) ({ holdsSummary, holdsExample } = answer);
  if (!holdsSummary && queue.length === 0) end();
  clearTimeout(pictureTimer);
  if (answer.lacksPicture) pictureTimer = setTimeout(() => holdsSummary && !current && command(), PICTURE_MS);
  showState();
  if (isOffered) {
    offered = task;
    tell?.("offer", null);
  } else if (isShown) {
    tell?.("reply", answer.reply);
    task.onDone?.(!document.querySelector("#paste[aria-invalid]"));
  }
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
