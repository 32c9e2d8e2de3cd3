// Takes tool output from the box, the clipboard, a drop or the file picker. The
// clipboard and a drop can be read only during their event, so Go is too late.
import { find } from "./dom.js";
import { chosen, dropped } from "./files.js";
import { cancel, read } from "./worker.js";

/** A text area this full makes the whole page slow, so more is read without it. */
const BOX_CHARACTERS = 100_000;

const root = document.documentElement;
const box = () => /** @type {HTMLTextAreaElement} */ (find("#paste"));

/**
 * A paste lands anywhere, so its results or its refusal may be out of sight.
 * @param {boolean} worked
 */
function reveal(worked) {
  const outcome = find(worked ? ".summary, .results" : ".paste");
  const { top } = outcome.getBoundingClientRect();
  if (root.hasAttribute("data-embedded")) return;
  if (!worked) outcome.scrollIntoView({ block: "nearest" });
  else if (top < 0 || top > innerHeight * 0.75) outcome.scrollIntoView();
}

/** Whether the box's text has been read, so that typing there amends what it gave. */
let isBoxRead = false;
/** @type {() => void} */
let onEmptied;

/**
 * Reads text as if it had been pasted over the box's.
 * @param {string} text
 * @param {boolean} [isExample]
 */
export function paste(text, isExample) {
  box().value = text.length > BOX_CHARACTERS ? "" : text;
  readText(text, { isExample, onDone: reveal });
  isBoxRead = box().value !== "";
}

/**
 * @param {string} text
 * @param {Parameters<typeof read>[0]} task
 */
function readText(text, task) {
  if (text.trim()) read({ files: [{ path: "", blob: new Blob([text]) }], ...task });
  else cancel();
}

/** @param {Named[]} files */
function readFiles(files) {
  [box().value, isBoxRead] = ["", false];
  read({ files, onDone: reveal });
}

/** Has an input of its own, so that the page keeps one that takes files. */
export function chooseFolder() {
  const picker = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  picker.onchange = () => picker.files && readFiles(chosen(picker.files));
  picker.click();
}

/**
 * Tells a tool's output from a number such as "1 m 30 s".
 * @param {string} text
 */
const looksLikeOutput = (text) => /[\n{]|[a-z]\s*[:=]/i.test(text.trim()) || (text.match(/[a-z]{2,}/gi) ?? []).length > 3;

/** @param {ClipboardEvent} event */
function onPaste(event) {
  const { target, clipboardData } = event;
  if (!clipboardData) return;
  const text = clipboardData.getData("text/plain");
  const matches = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
  // A spreadsheet offers a picture of its cells too, beside their text.
  if (clipboardData.files.length > 0 && !text.includes("\n")) readFiles(chosen(clipboardData.files));
  else if (!text.trim() || matches("[name$=label], [name$=settings]") || (matches("[type=text], textarea") && !looksLikeOutput(text))) return;
  else paste(text);
  event.preventDefault();
}

/** @param {Event} event */
function onInput({ target }) {
  if (target !== box()) return;
  readText(box().value, { amends: isBoxRead });
  isBoxRead = true;
  if (!box().value.trim()) onEmptied();
}

/** @param {Event} event */
function onChange({ target }) {
  if (!(target instanceof HTMLInputElement) || !target.files?.length) return;
  readFiles(chosen(target.files));
  target.value = ""; // Choosing the same file again must read it again.
}

/** @param {DragEvent} event */
function onDrag(event) {
  const { type, dataTransfer, relatedTarget } = event;
  if (!dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  root.toggleAttribute("data-dropping", type === "dragover" || (type === "dragleave" && relatedTarget !== null));
  if (type === "drop" && dataTransfer.files.length > 0) dropped(dataTransfer).then(readFiles);
}

/** @param {() => void} emptied runs when the box is */
export function watchInput(emptied) {
  onEmptied = emptied;
  addEventListener("paste", onPaste);
  addEventListener("input", onInput);
  addEventListener("change", onChange);
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, onDrag);
}
