// Does again, for the Go program, what the user did before it ran (see waiting.js).

/** @param {string} selector */
const click = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.click();

/**
 * @param {Step[]} steps
 * @param {boolean} hasPaste says that a paste or a file came after any example that was chosen
 * @param {(act: () => void) => void} afterReading
 */
export function replay(steps, hasPaste, afterReading) {
  for (const step of steps) {
    if ("name" in step) type(step.name, step.value);
    else if (!step.button.includes('"example"')) afterReading(() => click(step.button)); // Copy link, say, is meant for the paste's result.
    else if (!hasPaste) click(step.button);
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
function type(name, value) {
  if (name === "mode") return click(`[name=mode][value="${value}"]`);
  const input = /** @type {HTMLInputElement | undefined} */ (document.getElementsByName(name)[0]);
  if (input) Object.assign(input, { value }).dispatchEvent(new Event("input", { bubbles: true }));
}
