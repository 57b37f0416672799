/** What a person has made, with its earlier versions for undo and its later ones for redo. */
import { html } from "lit-html";
import { icon } from "../views/text.js";

const MOST_VERSIONS = 50;

/** A version is never changed in place. @template T */
export class Versions {
  /** @type {T[]} Those that were undone, the next last. */
  #undone = [];
  /** @type {unknown} */
  #gesture;
  #onChange;

  /** @param {T[]} all The present one last. @param {() => unknown} onChange */
  constructor(all, onChange) {
    this.all = all;
    this.#onChange = onChange;
  }

  get now() {
    return this.all[this.all.length - 1];
  }

  /** @param {T} version @param {unknown} [gesture] Versions in a row that name one gesture are undone together. */
  add(version, gesture) {
    const earlier = gesture && gesture === this.#gesture ? this.all.slice(0, -1) : this.all;
    this.#undone = [];
    this.#keep([...earlier, version], gesture);
  }

  undo() {
    if (this.all.length < 2) return;
    this.#undone.push(this.now);
    this.#keep(this.all.slice(0, -1));
  }

  redo() {
    if (this.#undone.length) this.#keep([...this.all, ...this.#undone.splice(-1)]);
  }

  /** @param {T[]} all @param {unknown} [gesture] */
  #keep(all, gesture) {
    this.all = all.slice(-MOST_VERSIONS);
    this.#gesture = gesture;
    this.#onChange();
  }

  /** A `keydown` listener for the usual shortcuts. A text box keeps its own. @param {KeyboardEvent} event */
  onKey = (event) => {
    const key = event.key.toLowerCase();
    const isTyping = /** @type {Element} */ (event.target).matches("input[type=text], textarea");
    if (isTyping || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) this.redo();
    else this.undo();
  };

  /** They are never disabled, since a disabled button would drop the focus. */
  buttons() {
    /** @param {"undo" | "redo"} name @param {string} label @param {boolean} isPossible */
    const one = (name, label, isPossible) =>
      html`<button type="button" class="icon-only" data-ignores-fields aria-label=${label} title=${label}
        aria-disabled=${!isPossible} @click=${() => this[name]()}>${icon(name)}</button>`;
    return [one("undo", "Undo edit", this.all.length > 1), one("redo", "Redo edit", this.#undone.length > 0)];
  }
}
