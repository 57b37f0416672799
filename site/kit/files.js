/** The two ways in which a reader gives a page a file: a button, and dropping it. */
import { html } from "lit-html";
import { InputError } from "../runtime/python.js";

/** As in evolarium.runs.own.script. */
const MOST_CODE_BYTES = 200_000;

/** As an editor gives them. @param {string} text */
export const withPlainLineEnds = (text) => text.replace(/\r\n?/g, "\n");

/** The text of a person's Python file. @param {File} file */
export async function readCode(file) {
  if (file.size > MOST_CODE_BYTES) throw new InputError(`${file.name} is over 200,000 bytes, the limit.`);
  const text = await file.text();
  if (/[\0\ufffd]/.test(text)) throw new InputError(`${file.name} is not text in UTF-8.`);
  return withPlainLineEnds(text);
}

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
