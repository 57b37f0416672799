/** The two ways in which a reader gives a page a file: a button, and dropping it. */
import { html } from "lit-html";

/**
 * The input has no `accept`, since iOS greys out every file whose extension it does not know, such as .evo or .toml.
 * @param {string} label @param {(file: File) => unknown} onPick
 */
export function fileButton(label, onPick) {
  /** @param {{target: HTMLInputElement}} event */
  const change = async ({ target }) => {
    const file = target.files?.[0];
    if (file) await onPick(file);
    // So that the same file, once mended, can be picked again.
    target.value = "";
  };
  /** @param {{currentTarget: HTMLElement}} event */
  const browse = ({ currentTarget }) => /** @type {HTMLElement} */ (currentTarget.nextElementSibling).click();
  return html`<button type="button" data-once data-ignores-fields @click=${browse}>${label}</button><input type="file" hidden @change=${change}>`;
}

/** Dragged text is left to the browser. @param {HTMLElement} area @param {(file: File) => unknown} onDrop */
export function takeDroppedFiles(area, onDrop) {
  area.ondragover = area.ondrop = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (event.type === "drop" && file) onDrop(file);
  };
}
