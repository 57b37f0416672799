/** The bar that a figure shows until its Python is ready. */
import { html } from "lit-html";
import { number } from "../views/text.js";

/** How far Python has loaded. @param {import("../runtime/python.js").Python | undefined} python */
export function progressBar(python) {
  const { stage = "ready", loaded = 0, total = 0 } = python?.progress ?? {};
  // Bytes would mislead, since they are counted after the host's compression is undone.
  const share = total ? `: ${number((100 * loaded) / total, 0)}%` : "…";
  const text =
    stage === "downloading"
      ? `Downloading Python${share}`
      : stage === "ready"
        ? "Getting ready…"
        : "Starting Python…";
  return html`<div class="waiting"><progress aria-label="Loading Python" max=${total || 1} value=${loaded}></progress>${text}</div>`;
}
