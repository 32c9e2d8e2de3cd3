// Takes tool output from the box, the clipboard, a drop or the file picker. The
// clipboard and a drop can be read only during their event, so Go is too late.
import { box, find } from "./dom.js";
import { chosen, dropped } from "./files.js";
import { acceptOffer, cancel, overtake, read } from "./worker.js";

/** A text area this full makes the whole page slow, so more is read without it. */
const BOX_CHARACTERS = 100_000;

const root = document.documentElement;

/**
 * A paste lands anywhere, so its results, its question or its refusal may be out of sight.
 * @param {boolean} worked
 */
function reveal(worked) {
  const question = document.querySelector(":not(.below-answer) > .asking:has([open])");
  const outcome = question ?? find(worked ? ".summary, .results" : ".paste");
  const { top } = outcome.getBoundingClientRect();
  if (root.hasAttribute("data-embedded")) return;
  if (!worked && !question) outcome.scrollIntoView({ block: "nearest" });
  else if (top < 0 || top > innerHeight * 0.75) outcome.scrollIntoView();
}

/**
 * The pastes and drops by their IDs, to be read again once a question is answered.
 * @type {Map<number, Input>}
 */
const inputs = new Map();
/**
 * What the box's text gave, which editing it replaces.
 * @type {Input | undefined}
 */
let inBox;
/** @type {() => void} */
let onEmptied;

/**
 * @param {Named[] | string} given files, or pasted text
 * @param {boolean} [isExample]
 */
function newInput(given, isExample) {
  /** @type {Input} */
  const input = { id: inputs.size + 1, ...contentOf(given), answers: [], isExample };
  inputs.set(input.id, input);
  return input;
}

/** @param {Named[] | string} given */
const contentOf = (given) => (typeof given === "string" ? { text: given, files: [{ path: "", blob: new Blob([given]) }] } : { files: given });

/** Empties the box. What it gave stays. */
export function forget() {
  [box().value, inBox] = ["", undefined];
}

/**
 * Reads text as if it had been pasted over the box's.
 * @param {string} text
 * @param {boolean} [isExample]
 */
export function paste(text, isExample) {
  if (text.length > BOX_CHARACTERS) return readFiles(text);
  forget();
  if (!text.trim()) return cancel();
  [box().value, inBox] = [text, newInput(text, isExample)];
  read({ input: inBox, onDone: reveal });
}

/**
 * The box is emptied only once the files have given a result in its place.
 * @param {Named[] | string} files or text that is too long for the box
 */
function readFiles(files) {
  const before = box().value;
  const onDone = (/** @type {boolean} */ worked) => {
    if (worked && box().value === before) forget();
    reveal(worked);
  };
  read({ input: newInput(files), onDone });
}

/**
 * Reads an input again.
 * @param {number} id
 * @param {string} answers on lines of their own
 */
export function answer(id, answers) {
  const input = /** @type {Input} */ (inputs.get(id));
  input.answers = answers.split("\n");
  read({ input, isAnswer: true });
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

/**
 * A paste in the box goes in among its text, unless it takes the place of all that, or of an example.
 * @param {string} text
 */
function isInserted(text) {
  const { value, selectionStart, selectionEnd } = box();
  const staying = value.slice(0, selectionStart) + value.slice(selectionEnd);
  return staying.trim() !== "" && !inBox?.isExample && staying.length + text.length <= BOX_CHARACTERS;
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  const { target, clipboardData } = event;
  if (!clipboardData) return;
  const text = clipboardData.getData("text/plain");
  const matches = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
  // A spreadsheet offers a picture of its cells too, beside their text.
  if (clipboardData.files.length > 0 && !text.includes("\n")) readFiles(chosen(clipboardData.files));
  else if (!text.trim() || matches("[name$=label], [name$=settings]") || (matches("[type=text], textarea") && !looksLikeOutput(text))) return;
  else if (target === box() && isInserted(text)) return;
  else paste(text);
  event.preventDefault();
}

/** @param {Event} event */
function onInput({ target }) {
  if (/** @type {Element} */ (target).matches(".card input:not([type=file])")) overtake();
  if (target !== box()) return;
  if (!box().value.trim()) {
    cancel();
    onEmptied();
    return;
  }
  const isEdit = inBox !== undefined;
  inBox = Object.assign(inBox ?? newInput([]), contentOf(box().value), { isExample: false });
  read({ input: inBox, isEdit });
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
  addEventListener("click", ({ target }) => /** @type {Element} */ (target).id === "offer" && acceptOffer());
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, onDrag);
}
