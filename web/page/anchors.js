import { write } from "./address.js";
import { find } from "./dom.js";
import { reveal } from "./frame.js";

/**
 * Makes the page's own anchors scroll without taking the inputs out of the
 * address, and its example links bring the calculator into view.
 * @param {boolean} embedded
 */
export function watchAnchors(embedded) {
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest?.('a[href^="#"]');
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const target = document.getElementById(link.hash.slice(1));
    if (target) {
      event.preventDefault();
      const isPanel = target instanceof HTMLDetailsElement;
      if (isPanel) target.open = true;
      (isPanel ? find("summary", target) : target).focus({ preventScroll: true });
      if (embedded) reveal(target);
      else target.scrollIntoView();
      return;
    }
    write(); // Back must return to the latest keystroke.
    scrollTo(0, 0);
    /** @type {HTMLElement | null} */ (document.querySelector("[name=mode]:checked"))?.focus();
  });
}
