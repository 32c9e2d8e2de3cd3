// Shows the exact values of a chart's point under the pointer or the focus. The
// chart is one tab stop, and the arrow keys go from point to point.

/** @param {EventTarget | null} element */
const isTarget = (element) => element instanceof SVGElement && element.matches(".target");

const tip = Object.assign(document.createElement("div"), { className: "tip", ariaHidden: "true" });

/** @param {Event} event */
function show({ target }) {
  if (target === tip) return;
  if (!isTarget(target)) return tip.remove();
  const point = /** @type {SVGElement} */ (target);
  const box = point.getBoundingClientRect();
  tip.textContent = point.getAttribute("aria-label");
  document.body.append(tip);
  const left = Math.min(box.left + box.width / 2 - tip.offsetWidth / 2, document.documentElement.clientWidth - tip.offsetWidth - 4);
  const top = box.top > tip.offsetHeight ? box.top - tip.offsetHeight : box.bottom;
  tip.style.translate = `${Math.max(left, 4) + scrollX}px ${top + scrollY}px`;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape") tip.remove();
  if (!isTarget(event.target)) return;
  const points = /** @type {SVGElement[]} */ ([...document.querySelectorAll(".target")]);
  const at = points.indexOf(/** @type {SVGElement} */ (event.target));
  const to = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: points.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  if (!points[to]) return;
  [points[at].tabIndex, points[to].tabIndex] = [-1, 0];
  points[to].focus();
}

export function watchCharts() {
  addEventListener("pointerover", show);
  addEventListener("focusin", show);
  addEventListener("input", () => tip.remove());
  addEventListener("keydown", onKey);
}
