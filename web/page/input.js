// Takes tool output from the box, the clipboard, a drop or the file picker. The
// clipboard and a drop can be read only during their event, so Go is too late.
import { find } from "./dom.js";
import { cancel, read, refuse } from "./reading.js";

/** A text area this full makes the whole page slow, so more is read without it. */
const BOX_CHARACTERS = 100_000;

const root = document.documentElement;
const box = () => /** @type {HTMLTextAreaElement} */ (find("#paste"));

/**
 * A paste lands anywhere, so its results or its refusal may be out of sight.
 * @param {boolean} worked
 */
function reveal(worked) {
  const outcome = find(worked ? ".results" : ".paste");
  const { top } = outcome.getBoundingClientRect();
  if (root.hasAttribute("data-embedded")) return;
  if (!worked) outcome.scrollIntoView({ block: "nearest" });
  else if (top < 0 || top > innerHeight * 0.75) outcome.scrollIntoView();
}

/**
 * Reads text as if it had been pasted over the box's.
 * @param {string} text
 */
export function paste(text) {
  box().value = text.length > BOX_CHARACTERS ? "" : text;
  readText(text, reveal);
}

/**
 * @param {string} text
 * @param {typeof reveal} [onDone]
 */
function readText(text, onDone) {
  if (text.trim()) read(new Blob([text]), onDone);
  else cancel();
}

/** @param {FileList} files */
function readFiles(files) {
  box().value = "";
  // Several files would read as one, with their records mixed.
  if (files.length > 1) refuse("drop one file at a time. To set them side by side, press “Keep to compare” after each");
  else read(files[0], reveal);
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
  if (clipboardData.files.length > 0 && !text.includes("\n")) readFiles(clipboardData.files);
  else if (!text.trim() || matches("[name$=label], [name=settings]") || (matches("[type=text], textarea") && !looksLikeOutput(text))) return;
  else paste(text);
  event.preventDefault();
}

/** @param {Event} event */
function onInput({ target }) {
  if (target === box()) readText(box().value);
}

/** @param {Event} event */
function onChange({ target }) {
  if (!(target instanceof HTMLInputElement) || !target.files?.length) return;
  readFiles(target.files);
  target.value = ""; // Choosing the same file again must read it again.
}

/** @param {DragEvent} event */
function onDrag(event) {
  const { type, dataTransfer, relatedTarget } = event;
  if (!dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  root.toggleAttribute("data-dropping", type === "dragover" || (type === "dragleave" && relatedTarget !== null));
  if (type === "drop" && dataTransfer.files.length > 0) readFiles(dataTransfer.files);
}

export function watchInput() {
  addEventListener("paste", onPaste);
  addEventListener("input", onInput);
  addEventListener("change", onChange);
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, onDrag);
}
