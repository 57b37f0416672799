/** <evo-creatures-muscle>: one muscle to pull and let go, over the trace that its node leaves. */

import {
  button,
  canvas,
  colour,
  html,
  keepDrag,
  number,
  pointer,
  reducedMotion,
  stats,
} from "../../kit/index.js";
import { clamp } from "../../views/camera.js";
import { drawMuscle, drawSphere, frictionTint, muscleThickness } from "../../views/solids.js";
import { Figure } from "./parts/base.js";

const [SHORTEST, LONGEST] = [0.7, 4.5];
const STOPS_A_UNIT = 20;
/** In pixels: the wall's place, the muscle's row, and the top of the trace. */
const [WALL, ROW, TOP] = [44, 62, 112];

/** @param {number} width */
const pixelsAUnit = (width) => (width - WALL - 24) / 5;

export default class extends Figure {
  static heading = "One muscle";
  static sources = [
    "worlds.springs.tension",
    "worlds.springs.step",
    "browser.chapters.creatures.pair.release",
  ];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    held: {
      value: 3.5,
      label: "Hold it at",
      unit: "units",
      min: SHORTEST,
      max: LONGEST,
      step: 1 / STOPS_A_UNIT,
      help: "Or drag the node.",
    },
    rest: {
      value: 2.5,
      label: "Rest length",
      unit: "units",
      min: 1,
      max: 4,
      step: 0.05,
      help: "Where it neither pulls nor pushes.",
    },
    stiffness: {
      value: 60,
      label: "Stiffness",
      min: 50,
      max: 200,
      step: 1,
      help: "Force for each unit of stretch.",
    },
    damping: { value: 2, label: "Damping", min: 1, max: 6, step: 0.1, help: "Force for each unit of speed." },
  };

  #holding = false;
  #releasedAt = 0;
  #animation = 0;

  async compute() {
    const { values } = this;
    const result = { ...(await this.call("chapters.creatures.pair.release", values)), ...values };
    this.#letGo();
    return result;
  }

  /** With a fraction. */
  get #frame() {
    const { frames, seconds_per_frame } = this.result.replay;
    const last = frames.lengths.length - 1;
    if (this.#holding) return 0;
    if (reducedMotion.matches) return last;
    return Math.min(last, (performance.now() - this.#releasedAt) / 1000 / seconds_per_frame);
  }

  #letGo() {
    this.#releasedAt = performance.now();
    const tick = () => {
      /** @type {any} */ (this.querySelector("ui-canvas"))?.paint();
      const over = this.result && this.#frame >= this.result.replay.frames.lengths.length - 1;
      if (!over && !this.#holding && this.state !== "error") this.#animation = requestAnimationFrame(tick);
    };
    cancelAnimationFrame(this.#animation);
    this.#animation = requestAnimationFrame(tick);
  }

  /** @param {PointerEvent} event */
  #hold = (event) => {
    if (event.type === "pointerdown") {
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      this.#holding = true;
    }
    if (!this.#holding) return;
    const { x, width } = pointer(event);
    this.#holdAt((x - WALL) / pixelsAUnit(width));
  };

  /** @param {KeyboardEvent} event */
  #nudge = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    this.#holdAt(this.values.held + by / STOPS_A_UNIT);
  };

  /** @param {number} length */
  #holdAt(length) {
    this.set({ held: Math.round(STOPS_A_UNIT * clamp(length, SHORTEST, LONGEST)) / STOPS_A_UNIT });
  }

  /** @type {import("../../views/canvas.js").Draw} */
  #draw = (context, { width, height }) => {
    const { replay, rest, stiffness } = this.result;
    const { lengths } = replay.frames;
    const [scale, frame] = [pixelsAUnit(width), this.#frame];
    /** @param {number} length */
    const x = (length) => WALL + length * scale;
    /** @param {number} at */
    const y = (at) => TOP + (at / (lengths.length - 1)) * (height - TOP - 10);

    context.textBaseline = "middle";
    for (let second = 0; second < lengths.length * replay.seconds_per_frame; second++) {
      const row = y(second / replay.seconds_per_frame);
      context.fillStyle = colour("line");
      context.fillRect(WALL, row, width - WALL - 12, 1);
      context.fillStyle = colour("muted");
      context.fillText(`${second} s`, 12, row);
    }
    context.textAlign = "center";
    context.fillText("rest length", x(rest), 16);
    context.fillStyle = colour("edge");
    for (let row = 28; row < height - 8; row += 7) context.fillRect(x(rest) - 0.5, row, 1, 3);
    context.fillRect(WALL - 6, ROW - 30, 6, 60);

    // The whole trace is faint, and the part that has happened is strong.
    const path = new Path2D(`M${x(lengths[0])} ${y(0)}`);
    for (let at = 1; at < lengths.length - 1; at++)
      path.quadraticCurveTo(x(lengths[at]), y(at), x((lengths[at] + lengths[at + 1]) / 2), y(at + 0.5));
    context.lineWidth = 2;
    context.strokeStyle = colour("accent", 0.18);
    context.stroke(path);
    context.save();
    context.beginPath();
    context.rect(0, 0, width, y(frame));
    context.clip();
    context.strokeStyle = colour("accent");
    context.stroke(path);
    context.restore();

    const [before, after] = [lengths[Math.floor(frame)], lengths[Math.ceil(frame)]];
    const length = before + (after - before) * (frame % 1);
    const node = { x: x(length), y: ROW };
    const belly = muscleThickness(stiffness, 1 - length / rest) * Math.max(scale, 150) * 1.5;
    drawMuscle(context, { x: WALL, y: ROW }, node, belly, "muscle");
    drawSphere(context, node, clamp(0.3 * scale, 18, 28), frictionTint(0.1));
  };

  view() {
    const { held, rest, tension, mass } = this.result;
    const release = () => {
      this.#holding = false;
      this.#letGo();
    };
    const label = "A muscle between a wall and a node, and below it the node's swing over three seconds";
    return html`<div class="split">
      <div class="stack">
        <div class="bench" tabindex="0" role="application" aria-label="The left and right arrow keys move the node"
          @keydown=${this.#nudge} @pointerdown=${this.#hold} @pointermove=${this.#hold} @lostpointercapture=${release}
          @touchstart=${keepDrag} @touchmove=${keepDrag}>
          ${canvas(this.#draw, { label, height: 330 })}
        </div>
        <div class="row">
          ${stats({ Stretch: number(held - rest, 2), "Tension when held": number(tension, 1), Mass: number(mass, 2) })}
          <span class="end">${button("Let go", release, { icon: "play" })}</span>
        </div>
      </div>
      ${this.controls()}
    </div>`;
  }
}
