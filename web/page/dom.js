/** Resolves once the body has been parsed. The first script runs before that, in the head. */
export const parsed = new Promise((resolve) => (document.readyState === "loading" ? addEventListener("DOMContentLoaded", resolve) : resolve(null)));

/**
 * Finds an element that the page is known to have.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export const find = (selector, within = document) => /** @type {T} */ (within.querySelector(selector));

export const box = () => /** @type {HTMLTextAreaElement} */ (find("#paste"));

/**
 * Shows a message over the page, with one button. It stands outside the Go
 * program's part of the page, so it works when that does not.
 * @param {string} text
 * @param {string} label
 * @param {() => void} act
 * @returns {() => void} takes the message away, unless another has replaced it
 */
export function notify(text, label, act) {
  const notice = find("#notice");
  const message = document.createElement("p");
  const button = document.createElement("button");
  message.textContent = text;
  button.textContent = label;
  button.onclick = () => {
    notice.replaceChildren();
    act();
  };
  notice.replaceChildren(message, button);
  return () => message.isConnected && notice.replaceChildren();
}
