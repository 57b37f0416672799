/** How a store is shown: its entries, to open, delete and restore, and its failure. */
import { html, nothing } from "lit-html";
import { button } from "./controls.js";
import { ago } from "./time.js";

/** @typedef {import("../runtime/storage/store.js").Entry} Entry */

/**
 * A deleted entry keeps its row, with Undo, so that no other row moves under the pointer.
 * @param {object} list
 * @param {string} list.label
 * @param {Entry[]} list.entries Each has a `title`, and perhaps the `opening` of its text.
 * @param {string | undefined} list.openId
 * @param {(entry: Entry) => string[]} list.facts
 * @param {Record<"open" | "remove" | "restore", (entry: Entry) => unknown>} list.actions
 */
export function storedList({ label, entries, openId, facts, actions }) {
  if (!entries.length) return nothing;
  const rows = entries.map((entry) => {
    const { id, title, opening, savedAt, deletedAt, isUndated } = entry;
    const isOpen = id === openId && !deletedAt;
    const toggle = () => actions[deletedAt ? "restore" : "remove"](entry);
    const age = isUndated ? [] : [ago(savedAt)];
    const about = deletedAt ? ["Deleted. It can be restored for an hour."] : [...facts(entry), ...age];
    return html`<li aria-label=${title} aria-current=${isOpen} class=${deletedAt ? "deleted" : ""}>
      <div><strong title=${title}>${title}</strong><p class="help">${[opening ?? [], about].flat().join(" · ")}</p></div>
      ${button(isOpen ? "Is open" : "Open", () => actions.open(entry), { disabled: isOpen || Boolean(deletedAt) })}
      <button type="button" class=${deletedAt ? "" : "quiet"} data-once data-ignores-fields @click=${toggle}>${deletedAt ? "Undo" : "Delete"}</button>
    </li>`;
  });
  return html`<details class="stored optional" open><summary>${label}</summary>
    <ul aria-label=${label} tabindex="0">${rows}</ul></details>`;
}

/** @param {import("../runtime/storage/store.js").Store} store @param {string} advice */
export const storageProblem = (store, advice) =>
  store.problem
    ? html`<p class="notice" role="alert"><span>${store.problem} ${advice}</span>${button("Try again", () => store.retry())}</p>`
    : nothing;

/** @param {string} text What was done. @param {() => unknown} undo */
export const undoNotice = (text, undo) =>
  html`<p class="panel row undo"><span aria-live="polite">${text}</span>
    <button type="button" data-once data-ignores-fields @click=${undo}>Undo</button></p>`;
