/** <evo-walker-puppet>: the reader works the four muscles, with the parts named. */

import { colour, font, html } from "../../kit/index.js";
import { Pad } from "../../kit/pad.js";
import { pixel, poseAt } from "../../views/worlds/walker.js";
import { Live } from "./parts/live.js";

/** In the order of the brain's outputs. */
const MUSCLES = { "Left thigh": "q", "Left shin": "w", "Right thigh": "o", "Right shin": "p" };
const CONTROLS = Object.fromEntries(
  Object.entries(MUSCLES).map(([name, key]) => [
    name,
    { content: html`<kbd>${key.toUpperCase()}</kbd>${name}`, keys: [key] },
  ]),
);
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

  #pad = new Pad(this, CONTROLS, () => {
    this.playing = true;
  });

  compute() {
    return this.restart();
  }

  touch() {
    const held = this.#pad.take();
    return { outputs: Object.keys(MUSCLES).map((name) => (held.includes(name) ? CONTRACTED : RELAXED)) };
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

  view() {
    const { frames, scene } = this.replay;
    const targets = frames.targets.slice(-Object.keys(MUSCLES).length);
    const short = Object.keys(MUSCLES).filter((_, muscle) => targets[muscle] < scene.muscle_length);
    return html`<div class="stack" tabindex="0" role="application" aria-label="Hold Q, W, O or P to contract a muscle">
      ${this.stage(`The walker's five balls and seven springs. Contracted: ${short.join(", ") || "nothing"}.`, 2.7)}
      <div class="row">${this.#pad.view("Muscles")}${this.transport()}</div>
    </div>`;
  }
}
