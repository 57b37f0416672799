/** A game's buttons, held down by keys anywhere in a figure or by fingers on a row of them. */
import { html } from "lit-html";
import { holdButton } from "./controls.js";

/**
 * @typedef {object} Control
 * @property {unknown} content
 * @property {string} [label] For a screen reader, if the content is only a sign.
 * @property {string[]} keys Each is a place on the keyboard, such as "KeyA", or a small letter.
 */

export class Pad {
  /** Whether keys reach it. */
  listens = true;

  /** @type {Map<string, string>} By key or button, the control that it holds down. */
  #held = new Map();
  /** @type {Set<string>} Pressed since the last step, so that a quick tap counts. */
  #tapped = new Set();
  #widget;
  #controls;
  #onPress;

  /** @param {import("./widget.js").Widget} widget @param {Record<string, Control>} controls @param {(event: Event) => unknown} onPress */
  constructor(widget, controls, onPress) {
    this.#widget = widget;
    this.#controls = controls;
    this.#onPress = onPress;
    widget.addEventListener("keydown", (event) => this.#keyDown(event));
    widget.addEventListener("keyup", ({ code }) => this.#letGo(code));
    // A key that is let go elsewhere would stay down.
    widget.addEventListener("focusout", ({ relatedTarget }) => {
      if (widget.contains(/** @type {Node | null} */ (relatedTarget))) return;
      for (const by of this.#held.keys()) if (!(by in controls)) this.#letGo(by);
    });
    // Any click gives the figure the keys. A slider keeps the arrows only if it was reached by keyboard.
    widget.addEventListener("pointerdown", () => widget.setAttribute("tabindex", "-1"));
    widget.addEventListener("pointerup", ({ target }) => {
      if (/** @type {Element} */ (target).matches("[type=range]")) widget.focus({ preventScroll: true });
    });
  }

  /** The names of the controls that count for the next step. */
  take() {
    const pressed = new Set([...this.#held.values(), ...this.#tapped]);
    this.#tapped.clear();
    return [...pressed];
  }

  /** @param {string} label */
  view(label) {
    const held = [...this.#held.values()];
    const buttons = Object.entries(this.#controls).map(([name, control]) =>
      holdButton(
        control.content,
        (down, event) => (down ? this.#press(name, name, event) : this.#letGo(name)),
        {
          label: control.label,
          pressed: held.includes(name),
        },
      ),
    );
    return html`<div class="held-buttons" role="group" aria-label=${label}>${buttons}</div>`;
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { code, key, target, ctrlKey, metaKey, altKey } = event;
    if (!this.listens || ctrlKey || metaKey || altKey) return;
    if (/** @type {Element} */ (target).matches("input, select")) return;
    for (const [name, { keys }] of Object.entries(this.#controls)) {
      if (!keys.includes(code) && !keys.includes(key.toLowerCase())) continue;
      event.preventDefault();
      this.#press(code, name, event);
    }
  }

  /** @param {string} by @param {string} name @param {Event} event */
  #press(by, name, event) {
    if (this.#held.has(by)) return;
    this.#held.set(by, name);
    this.#tapped.add(name);
    this.#onPress(event);
    this.#widget.update();
  }

  /** @param {string} by */
  #letGo(by) {
    if (this.#held.delete(by)) this.#widget.update();
  }
}
