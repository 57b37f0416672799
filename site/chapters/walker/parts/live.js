/** The base of widgets whose walker steps in Python as the reader watches, so that it can be touched. */

import {
  button,
  canvas,
  frameCount,
  html,
  legend,
  reducedMotion,
  stats,
  Widget,
} from "../../../kit/index.js";
import Painter from "../../../views/worlds/walker.js";

/** After a stall the walker goes on from where it was. */
const LONGEST_TICK_SECONDS = 0.15;

export class Live extends Widget {
  static styles = ["chapters/walker/styles.css"];
  painter = new Painter();
  playing = !reducedMotion.matches;
  /** @type {any} The last few steps. The picture lies between the last two. */
  replay;
  /** @type {number | undefined} Names the walker in calls to evolarium.browser.chapters.walker. */
  #walker;
  #sinceLastStep = 0;
  #lastTime = 0;

  /** Whose brain it has; with none, it is a puppet. @returns {Promise<Uint8Array | undefined>} */
  async showcase() {
    return undefined;
  }

  /** What the reader does to the next steps, as keywords of `walker.go`. @returns {Record<string, unknown>} */
  touch() {
    return {};
  }

  /** Paint over the walker. @param {CanvasRenderingContext2D} _context @param {number} _frame */
  annotate(_context, _frame) {}

  async setup() {
    this.#walker = undefined;
    this.every(1 / 60, () => this.#tick());
  }

  /** Back to the start line. */
  async restart() {
    const [showcase, replacing] = [await this.showcase(), this.#walker];
    this.#walker = undefined;
    this.#walker = await this.call("chapters.walker.release", { showcase, replacing });
    await this.#go(1);
  }

  async #tick() {
    const now = performance.now();
    const seconds = Math.min(LONGEST_TICK_SECONDS, (now - this.#lastTime) / 1000);
    this.#lastTime = now;
    if (!this.playing || !this.#walker || !this.replay) return;
    const due = this.#sinceLastStep + seconds / this.replay.seconds_per_frame;
    if (due >= 1) await this.#go(Math.floor(due));
    this.#sinceLastStep = due % 1;
  }

  /** @param {number} steps */
  async #go(steps) {
    this.replay = await this.call("chapters.walker.go", { walker: this.#walker, steps, ...this.touch() });
  }

  /** @param {string} label @param {number} aspect */
  stage(label, aspect) {
    const { painter, replay } = this;
    const frame = frameCount(replay) - 2 + this.#sinceLastStep;
    /** @type {import("../../../views/canvas.js").Draw} */
    const draw = (context, size) => {
      painter.draw(context, size, replay, frame);
      this.annotate(context, frame);
    };
    return html`<div class="stage">${canvas(draw, { label, aspect })}${stats(painter.status(replay, frame))}</div>
      ${legend(painter.legend)}`;
  }

  transport() {
    const toggle = () => {
      this.playing = !this.playing;
      this.update();
    };
    const fallen = !this.replay.scores.upright;
    return html`<span class="row end">
      ${button(this.playing ? "Pause" : "Play", toggle, { icon: this.playing ? "pause" : "play" })}
      ${button("Start again", () => this.attempt(() => this.restart()), { icon: "reset", primary: fallen })}
    </span>`;
  }
}
