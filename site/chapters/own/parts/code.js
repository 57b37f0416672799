/** A box for Python. Lines are numbered and wrap, so that no code can sit out of sight to the right. */
import { live } from "lit-html/directives/live.js";
import { html } from "../../../kit/index.js";

/** A new line starts as far in as the last, or further after a colon. @param {HTMLTextAreaElement} area */
function breakLine(area) {
  const line = area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
  const indent = line.slice(0, line.length - line.trimStart().length) + (line.endsWith(":") ? "    " : "");
  // Unlike setting the value, this can be undone.
  return document.execCommand("insertText", false, `\n${indent}`);
}

/**
 * The text is typed into a textarea that lies over an unseen copy, which gives it its height, numbers and marks.
 * @param {{label: string, text: string, faultyLine?: number | null, onInput: (text: string) => void, onRun: () => void}} box
 */
export function codeBox({ label, text, faultyLine, onInput, onRun }) {
  const lines = text.split("\n");
  const marked = Math.min(faultyLine ?? 0, lines.length);
  /** @param {KeyboardEvent & {target: HTMLTextAreaElement}} event */
  const press = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.ctrlKey || event.metaKey) onRun();
    else if (!breakLine(event.target)) return;
    event.preventDefault();
  };
  /** @param {{target: HTMLTextAreaElement}} event */
  const input = ({ target }) => onInput(target.value);
  return html`<div class="own-code"><div>
    <div aria-hidden="true">${lines.map((line, place) => html`<div class=${place + 1 === marked ? "faulty" : ""}>${line}</div>`)}</div>
    <textarea aria-label=${label} aria-invalid=${Boolean(marked)} spellcheck="false" autocapitalize="off" autocomplete="off"
      .value=${live(text)} @input=${input} @keydown=${press}></textarea>
  </div></div>`;
}

/** Scroll the box, and not the page, to its faulty line. @param {HTMLElement} host */
export function showFaultyLine(host) {
  const line = host.querySelector(".own-code .faulty");
  const box = line?.closest(".own-code");
  if (box && line instanceof HTMLElement) box.scrollTop = line.offsetTop - box.clientHeight / 2;
}
