/** A creature's two motors, worked by keys or by buttons that are held down. */
import { holdButton, html } from "../../../kit/index.js";

const CONTROLS = [
  { label: "Turn left", sign: "←", keys: ["arrowleft", "a"], motors: [0, 1] },
  { label: "Forward", sign: "↑", keys: ["arrowup", "w"], motors: [1, 0] },
  { label: "Back", sign: "↓", keys: ["arrowdown", "s"], motors: [-1, 0] },
  { label: "Turn right", sign: "→", keys: ["arrowright", "d"], motors: [0, -1] },
];

export class Pad {
  /** @type {Set<typeof CONTROLS[number]>} */
  #held = new Set();
  /** @type {Set<typeof CONTROLS[number]>} Pressed since the last step, so that a quick tap is not lost. */
  #tapped = new Set();

  /** Thrust and turn for the next step. */
  take() {
    const pressed = [...new Set([...this.#held, ...this.#tapped])];
    this.#tapped.clear();
    return [0, 1].map((motor) => pressed.reduce((sum, { motors }) => sum + motors[motor], 0));
  }

  release() {
    this.#held.clear();
  }

  /** For keydown and keyup. @param {KeyboardEvent} event */
  key(event) {
    const control = CONTROLS.find(({ keys }) => keys.includes(event.key.toLowerCase()));
    if (!control) return;
    if (event.type === "keyup") return void this.#held.delete(control);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.#press(control);
  }

  /** @param {typeof CONTROLS[number]} control */
  #press(control) {
    this.#held.add(control);
    this.#tapped.add(control);
  }

  view() {
    const buttons = CONTROLS.map((control) =>
      holdButton(control.sign, (held) => (held ? this.#press(control) : this.#held.delete(control)), {
        label: control.label,
      }),
    );
    return html`<div class="motor-pad" role="group" aria-label="Motors">${buttons}</div>`;
  }
}
