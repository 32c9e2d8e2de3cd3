// Stands in for the Go program until it runs: the prerendered form takes typing
// and shows a link's inputs, and never shows results that belong to other inputs.
import { LOOK_KEYS } from "./address.js";
import { find, parsed } from "./dom.js";

/**
 * What was typed, in order, for the Go program to replay.
 * @type {{name: string, value: string}[]}
 */
export const typed = [];

const FOCUSABLE = "input, textarea, button, summary, a";
const root = document.documentElement;
const standingIn = new AbortController();

let link = new URLSearchParams();
let mode = "single";
/** @type {(() => void) | undefined} */
let restore;

/** @param {string} fragment */
export function standIn(fragment) {
  root.dataset.scripted = "";
  parsed.then(() => find("#unscripted").remove());
  showLink(fragment);
  addEventListener("input", onInput, { signal: standingIn.signal });
}

/** @param {string} fragment */
export async function showLink(fragment) {
  if (!fragment.includes("=") && !root.hasAttribute("data-link")) return;
  link = new URLSearchParams(fragment.slice(1));
  for (const key of LOOK_KEYS) link.delete(key);
  typed.length = 0;
  // The stylesheet hides the example until it is replaced, and holds back what
  // a tool's result would push down.
  root.dataset.link = "parsing";
  await parsed;
  if (standingIn.signal.aborted) return;
  showForm(link.get("mode") || "single");
  root.dataset.link = isSummary() ? "summary" : link.has("source") ? "long" : "short";
}

const isSummary = () => [...link.keys()].some((key) => /^(many|label|[2-9]\..*)$/.test(key));

/** @param {Event} event */
function onInput(event) {
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "paste" || name === "file") return;
  typed.push({ name, value });
  if (name === "mode") showForm(value);
  else blankResults();
}

/** @param {string} selector */
function swapIn(selector) {
  /** @type {HTMLTemplateElement} */
  const template = find(`template[data-mode="${CSS.escape(mode)}"]`) ?? find("template");
  find(selector).replaceWith(find(selector, template.content).cloneNode(true));
}

/** Takes away results that the inputs no longer give. */
export function blankResults() {
  swapIn(".results");
}

/** @param {string} next */
function showForm(next) {
  mode = next;
  swapIn(".fields");
  blankResults();
  const linkMode = link.get("mode") || "single";
  for (const input of find("main").querySelectorAll("input")) {
    if (input.name === "mode") input.checked = input.value === mode;
    else if (input.type === "text" && link.size && mode === linkMode) fill(input, link.get(input.name) ?? "");
  }
  let typedIn = linkMode;
  for (const { name, value } of typed) {
    if (name === "mode") typedIn = value;
    else if (typedIn === mode) fill(find(`[name=${name}]`), value);
  }
}

/**
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function fill(input, value) {
  input.value = value;
  if (value) input.closest("details")?.setAttribute("open", "");
}

/** Notes what go-app's first render is about to wipe, for handOver to put back. */
export function remember() {
  const all = (/** @type {string} */ selector) => [...find("main").querySelectorAll(selector)];
  const identify = (/** @type {Element} */ element) => element.getAttribute("name") ?? element.textContent;
  const active = /** @type {HTMLInputElement} */ (document.activeElement);
  const { selectionStart, selectionEnd, selectionDirection } = active;
  const hadFocus = all(FOCUSABLE).includes(active) && (document.hasFocus() || !root.hasAttribute("data-embedded"));
  const opened = all("details[open] > summary").map(identify);
  const pasted = /** @type {HTMLTextAreaElement} */ (find("#paste")).value;

  restore = () => {
    for (const summary of all("summary")) {
      if (opened.includes(identify(summary))) summary.parentElement?.setAttribute("open", "");
    }
    /** @type {HTMLTextAreaElement} */ (find("#paste")).value = pasted;
    const twin = /** @type {HTMLInputElement | undefined} */ (
      all(FOCUSABLE).find((element) => identify(element) === identify(active) && !element.matches("[type=radio]:not(:checked)"))
    );
    if (!hadFocus || !twin) return;
    twin.focus({ preventScroll: true });
    if (typeof selectionStart === "number") twin.setSelectionRange(selectionStart, selectionEnd, selectionDirection ?? undefined);
  };
}

/** Leaves the page to the Go program, which has just rendered it. */
export function handOver() {
  standingIn.abort();
  typed.length = 0;
  root.removeAttribute("data-link");
  restore?.();
}
