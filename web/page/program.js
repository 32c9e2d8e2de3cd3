// Loads and runs the calculator's wasm, and deals with its failing or stopping.
import { write } from "./address.js";
import { compile, runLateScript } from "./assets.js";
import { find, notify, parsed } from "./dom.js";
import { blankResults, remember } from "./waiting.js";

const PROGRESS_STEPS = 10;
const RELOAD_DELAY_MS = 1500;
/** A program that stops again this soon after a reload would only do so forever. */
const RELAPSE_MS = 30_000;

const root = document.documentElement;

/** @param {RequestCache} [cache] */
export async function runProgram(cache) {
  root.dataset.loading = "";
  let go, instance;
  try {
    const [module] = await Promise.all([compile(BUILD.calculator, cache, showProgress), runLateScript(cache)]);
    go = new Go();
    instance = await WebAssembly.instantiate(module, go.importObject);
    await parsed;
  } catch (error) {
    await parsed;
    root.dataset.loading = "failed";
    const why = typeof WebAssembly === "object" ? /** @type {Error} */ (error).message : "this browser has WebAssembly turned off";
    notify(`The calculator could not be loaded (${why}). What you typed is kept.`, "Retry", () => runProgram("reload"));
    return;
  }
  delete root.dataset.loading;
  // Go's collector runs on the page's thread, and by default every few keystrokes.
  go.env = { GOGC: "800", GOMEMLIMIT: "160MiB" };
  prepareForGoApp();
  remember();
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && stopped());
  go.run(instance).then(stopped, stopped);
}

/** @param {number} share */
function showProgress(share) {
  // In steps, since each change costs a frame that the compiler could use.
  const value = String(Math.floor(share * PROGRESS_STEPS) / PROGRESS_STEPS);
  const bar = document.querySelector("#loading progress");
  if (bar?.getAttribute("value") !== value) bar?.setAttribute("value", value);
}

function prepareForGoApp() {
  Object.assign(window, { goappGetenv: () => "" });
  // go-app reads storage as it starts, which throws in a sandbox, and deletes
  // other programs' keys that look expired. The calculator stores nothing.
  for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { value: {}, configurable: true });
  }
  // go-app also stops at once if a stray % keeps it from parsing the address.
  const parsable = location.href.replace(/%(?![0-9a-f]{2})/gi, "%25");
  if (parsable !== location.href) history.replaceState(history.state, "", parsable);
}

function stopped() {
  if (find("main").inert) return;
  root.removeAttribute("data-ready");
  find("main").inert = true;
  blankResults();
  const reload = () => {
    write({ stoppedAt: Date.now() });
    location.reload();
  };
  const relapsed = Date.now() - history.state?.stoppedAt < RELAPSE_MS;
  notify(`The calculator has stopped. ${relapsed ? "Reload it" : "It will reload"} with your inputs.`, "Reload", reload);
  if (!relapsed) setTimeout(reload, RELOAD_DELAY_MS);
}
