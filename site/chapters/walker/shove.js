/** <evo-walker-shove>: a shipped champion walks, and the reader tries to knock it over. */

import { button, colour, html, nothing, player, pointer } from "../../kit/index.js";
import { fetchRecording, fetchShowcase } from "../../runtime/showcase.js";
import { pixel, poseAt } from "../../views/worlds/walker.js";
import { CHAMPIONS } from "./parts/champions.js";
import { Live } from "./parts/live.js";

const ASPECT = 2.7;
const ARROW_MILLISECONDS = 450;
/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

export default class extends Live {
  static heading = "Shove the champion";
  static sources = [
    "worlds.walker.episode.shove",
    "worlds.walker.episode.advance",
    "browser.chapters.walker.go",
  ];
  /** @type {typeof Live.inputs} */
  static inputs = {
    champion: { value: "walker", label: "Champion", choices: CHAMPIONS, help: "Same body, different past." },
    strength: {
      value: 2,
      label: "Shove",
      unit: "m/s",
      min: 0.5,
      max: 10,
      step: 0.5,
      help: "The speed that a shove adds to the body.",
    },
  };

  /** @type {any} */
  #recording;
  #push = 0;
  #arrow = { way: 0, at: Number.NEGATIVE_INFINITY };

  connect() {
    // Python's loader reports a lost connection, so a recording that fails to come needs no word of its own.
    fetchRecording("walker").then(
      (recording) => {
        this.#recording = recording;
        this.update();
      },
      () => {},
    );
    return super.connect();
  }

  placeholder() {
    const options = { bare: true, aspect: ASPECT, label: "A recording of the champion" };
    return this.#recording ? player("walker", this.#recording, options) : nothing;
  }

  async setup() {
    this.result = undefined;
    await super.setup();
  }

  showcase() {
    return fetchShowcase(this.values.champion);
  }

  /** A change of strength leaves the walker where it is. */
  async compute() {
    const { champion } = this.values;
    if (champion !== this.result) await this.restart();
    return champion;
  }

  /** @param {number} way 1 for forward, -1 for back. */
  shove(way) {
    this.#push = way * this.values.strength;
    this.#arrow = { way, at: performance.now() };
    this.playing = true;
  }

  touch() {
    const push = this.#push;
    this.#push = 0;
    return { push };
  }

  /** @param {CanvasRenderingContext2D} context @param {number} frame */
  annotate(context, frame) {
    const { view } = this.painter;
    const fade = 1 - (performance.now() - this.#arrow.at) / ARROW_MILLISECONDS;
    if (fade <= 0 || !view) return;
    const body = pixel(view, poseAt(this.replay.frames, frame).balls[0]);
    const tail = -0.4 - 0.06 * this.values.strength;
    context.translate(body.x, body.y);
    context.scale(this.#arrow.way * view.scale, view.scale);
    context.fillStyle = colour("changed", fade);
    context.fill(new Path2D(`M-.2 0L-.36 -.11V-.04H${tail}V.04H-.36V.11Z`));
  }

  view() {
    /** @param {MouseEvent} event */
    const tap = (event) => {
      const { x, width } = pointer(event);
      this.shove(x < width / 2 ? 1 : -1);
    };
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      if (!event.repeat) this.shove(KEYS[event.key]);
    };
    return html`<div class="stack walker-touch" tabindex="0" role="application"
        aria-label="The left and right arrow keys shove the walker" @click=${tap} @keydown=${press}>
        ${this.stage("The champion, walking", ASPECT)}
      </div>
      <div class="row">
        ${button("← Shove back", () => this.shove(-1))} ${button("Shove on →", () => this.shove(1))}
        ${this.transport()}
      </div>
      ${this.controls()}`;
  }
}
