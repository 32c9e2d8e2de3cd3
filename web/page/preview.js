// Lets the Embed button show the real <token-rate>.
import { text } from "./assets.js";

/** Runs embed.js inline, as the page's policy knows it by its hash. */
async function defineElement() {
  const source = await text("embed.js");
  document.head.append(Object.assign(document.createElement("script"), { text: source }));
}

/** Reports whether there can be a preview. The single file has no page to frame. */
export function preparePreview() {
  if (BUILD.singleFile) return false;
  // If that fails, the preview is what readers would then see: the element's content.
  if (!customElements.get("token-rate")) defineElement().catch(() => {});
  return true;
}
