/** <evo-walker-puppet>: the reader works the four muscles, with the parts named. */

import { colour, font, holdButton, html } from "../../kit/index.js";
import { pixel, poseAt } from "../../views/worlds/walker.js";
import { Live } from "./parts/live.js";

/** In the order of the brain's outputs. */
const MUSCLES = [
  { name: "Left thigh", key: "Q" },
  { name: "Left shin", key: "W" },
  { name: "Right thigh", key: "O" },
  { name: "Right shin", key: "P" },
];
const [RELAXED, CONTRACTED] = [0.25, 1];
/** Each name points between two balls, from the left (-1) or the right (1), at a height in metres. */
const PARTS = [
  { name: "Body", balls: [0, 0], side: -1, y: 1.15 },
  { name: "Brace", balls: [1, 3], side: -1, y: 0.7 },
  { name: "Reach", balls: [0, 4], side: -1, y: 0.4 },
  { name: "Thigh", balls: [0, 1], side: 1, y: 0.95 },
  { name: "Knee", balls: [1, 1], side: 1, y: 0.7 },
  { name: "Shin", balls: [1, 2], side: 1, y: 0.45 },
  { name: "Foot", balls: [2, 2], side: 1, y: 0.2 },
];

export default class extends Live {
  static heading = "Work the muscles yourself";
  static sources = ["worlds.walker.body", "worlds.walker.episode.flex", "worlds.springs.step"];

  #held = MUSCLES.map(() => false);

  compute() {
    return this.restart();
  }

  touch() {
    return { outputs: this.#held.map((held) => (held ? CONTRACTED : RELAXED)) };
  }

  /** @param {CanvasRenderingContext2D} context @param {number} frame */
  annotate(context, frame) {
    const { view } = this.painter;
    const { balls, middle, upright } = poseAt(this.replay.frames, frame);
    if (!view || !upright) return;
    Object.assign(context, { font: font(13), textBaseline: "middle", lineWidth: 1 });
    Object.assign(context, { fillStyle: colour("ink"), strokeStyle: colour("ink", 0.3) });
    for (const part of PARTS) {
      const [a, b] = part.balls.map((ball) => pixel(view, balls[ball]));
      const label = pixel(view, { x: middle + 0.85 * part.side, y: part.y });
      context.stroke(new Path2D(`M${label.x} ${label.y}L${(a.x + b.x) / 2} ${(a.y + b.y) / 2}`));
      context.textAlign = part.side > 0 ? "left" : "right";
      context.fillText(part.name, label.x + 5 * part.side, label.y);
    }
  }

  /** @param {number} muscle @param {boolean} held */
  #hold(muscle, held) {
    this.#held[muscle] = held;
    this.playing ||= held;
    this.update();
  }

  /** @param {KeyboardEvent} event */
  #key = (event) => {
    const muscle = MUSCLES.findIndex(({ key }) => key === event.key.toUpperCase());
    const down = event.type === "keydown";
    if (muscle >= 0 && !(down && (event.ctrlKey || event.metaKey))) this.#hold(muscle, down);
  };

  view() {
    const buttons = MUSCLES.map(({ name, key }, muscle) =>
      holdButton(html`<kbd>${key}</kbd>${name}`, (held) => this.#hold(muscle, held), {
        pressed: this.#held[muscle],
      }),
    );
    // A key that is let go elsewhere would otherwise stay down.
    const letGo = (/** @type {FocusEvent} */ { relatedTarget }) => {
      if (!this.contains(/** @type {Node | null} */ (relatedTarget))) this.#held.fill(false);
    };
    return html`<div class="stack" tabindex="0" role="application" aria-label="Hold Q, W, O or P to contract a muscle"
        @keydown=${this.#key} @keyup=${this.#key} @focusout=${letGo}>
      ${this.stage("The walker's five balls and seven springs", 2.7)}
      <div class="row"><div class="walker-muscles">${buttons}</div>${this.transport()}</div>
    </div>`;
  }
}
