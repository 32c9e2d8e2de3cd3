// Writes the user's address and model into the snippets of "How to measure". Both
// are only ever text: the page calls nothing.
import { find } from "./dom.js";
import { copy } from "./sharing.js";

/**
 * Completes what people call a server's address, such as "localhost:11434".
 * @param {string} typed
 */
function endpoint(typed) {
  const isLocal = /^(localhost|[\d.]+|[^/]*:\d+)(\/|$)/.test(typed);
  const address = /^https?:\/\//i.test(typed) ? typed : `${isLocal ? "http" : "https"}://${typed}`;
  return address.replace(/^(\w+:\/\/[^/?#]*)([^?#]*?)(\/chat\/completions)?\/*(?=[?#]|$)/, (_, host, path) => `${host}${path || "/v1"}/chat/completions`);
}

/** @param {HTMLElement} panel */
function fillIn(panel) {
  for (const input of panel.querySelectorAll("input")) {
    // A terminal would act on a control character, whatever quotes it stood in.
    const typed = input.value.replace(/\p{C}/gu, "").trim() || input.placeholder;
    const value = input.name === "server" ? endpoint(typed) : typed;
    for (const slot of panel.querySelectorAll(`[data-slot=${input.name}]`)) {
      // A JSON string is also one of Python and of JavaScript.
      const literal = slot.hasAttribute("data-json") ? JSON.stringify(value) : value;
      slot.textContent = slot.hasAttribute("data-shell") ? literal.replaceAll("'", "'\\''") : literal;
    }
  }
}

/** @param {HTMLButtonElement} button */
async function copySnippet(button) {
  const snippet = /** @type {Element} */ (button.parentElement);
  const code = find("pre", snippet);
  const worked = await copy(code.textContent);
  if (!worked) getSelection()?.selectAllChildren(code);
  find("[role=status]", snippet).textContent = worked ? "Copied." : "Copy the selected text yourself.";
}

/** @param {HTMLElement} panel */
export function watchSnippets(panel) {
  // The rest of the page would take this typing for the calculator's, and a pasted address for timings.
  panel.oninput = (event) => {
    event.stopPropagation();
    fillIn(panel);
    for (const status of panel.querySelectorAll("[role=status]")) status.textContent = "";
  };
  panel.onpaste = (event) => {
    if (event.target instanceof HTMLInputElement && !event.clipboardData?.getData("text/plain").trim().includes("\n")) event.stopPropagation();
  };
  panel.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && copySnippet(target));
}
