/** Plays a replay of any world, with the painter in views/worlds/WORLD.js. */
import { html, nothing, render } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { Canvas, pointer } from "./canvas.js";
import { icon, legend, number, stats } from "./text.js";
import { reducedMotion } from "./theme.js";
import { keepDrag } from "./touch.js";

/**
 * @typedef {import("./canvas.js").Size} Size
 *
 * @typedef {object} Replay Arrays are flat and typed, with a `shape`.
 * @property {string} [world]
 * @property {number} seconds_per_frame
 * @property {Record<string, any>} scene What never changes.
 * @property {Record<string, any>} frames Arrays whose first axis is the frame.
 * @property {any} [scores]
 * @property {any} [network]
 *
 * @typedef {object} Painter What views/worlds/WORLD.js exports as its default class.
 * @property {(context: CanvasRenderingContext2D, size: Size, replay: Replay, frame: number) => void} draw
 *   `frame` has a fraction, for painters that move smoothly between frames.
 * @property {(context: CanvasRenderingContext2D, size: Size, replay: Replay) => void} [thumbnail]
 * @property {(replay: Replay, frame: number) => Record<string, unknown>} [status] Figures shown over the picture.
 * @property {(right: number, down: number) => void} [drag] In pixels; the arrow keys drag too.
 * @property {(factor: number) => void} [zoom]
 * @property {import("./text.js").Key[]} [legend]
 * @property {(replay: Replay) => import("./text.js").Key[]} [legendOf] In place of `legend`, once there is a replay.
 * @property {number} [aspect] Width over height.
 *
 * @typedef {object} Options
 * @property {string} [label]
 * @property {number} [aspect]
 * @property {Record<string, unknown>} [status] Figures to show before the painter's own.
 * @property {boolean} [paused] Hold the picture still, whatever the reader chose.
 * @property {number} [from] The frame at which a new replay starts.
 * @property {number} [speed] In place of the transport's.
 * @property {boolean} [bare] No transport and no legend.
 * @property {unknown} [series] A replay of the same series as the last goes on from the same moment.
 * @property {boolean} [loop] True unless false.
 * @property {(frame: number) => void} [onFrame]
 * @property {() => void} [onEnd]
 * @property {(at: {x: number, y: number}, painter: any) => void} [onTap] A click that was not a drag.
 */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
const TAP_PIXELS = 5;
/** How long the last frame stays, so that the reader sees how it ended. */
const REST_SECONDS = 0.6;
/** After a stall the replay goes on from where it was. */
const LONGEST_TICK_SECONDS = 0.1;
/** @type {Record<string, [number, number]>} */
const KEY_DRAGS = { ArrowLeft: [-20, 0], ArrowRight: [20, 0], ArrowUp: [0, -12], ArrowDown: [0, 12] };
/** @type {Record<string, number>} */
const KEY_ZOOMS = { "+": 1.15, "=": 1.15, "-": 1 / 1.15 };

/** @param {Replay} replay @returns {number} */
export function frameCount({ frames }) {
  const [first] = Object.values(frames);
  return first.shape?.[0] ?? first.length;
}

/** @type {Map<string, any>} Importing again would take a frame or more, and a legend would come late and move the page. */
const painterModules = new Map();

/** @param {string} world @returns {Promise<Painter>} */
export async function loadPainter(world) {
  // A person's own code can put any name in a replay.
  if (!/^\w+$/.test(world)) throw new Error(`${world} is not the name of a painter`);
  const module = painterModules.get(world) ?? (await import(`./worlds/${world}.js`));
  painterModules.set(world, module);
  return new module.default();
}

/**
 * A small still of a replay: the painter's own thumbnail, or else the last frame.
 * @param {Painter} painter @param {Replay} replay @returns {import("./canvas.js").Draw}
 */
export const thumbnail = (painter, replay) => (context, size) =>
  painter.thumbnail
    ? painter.thumbnail(context, size, replay)
    : painter.draw(context, size, replay, frameCount(replay) - 1);

export class Player extends HTMLElement {
  /** @type {Painter | undefined} */
  painter;
  /** @type {Replay | undefined} */
  replay;
  frame = 0;
  speed = 1;
  playing = !reducedMotion.matches;
  canvas = new Canvas();
  /** @type {Options} */
  #options = {};
  #world = "";
  #failure = "";
  #isInView = false;
  #isTicking = false;
  #lastTime = 0;
  #restedSeconds = 0;
  /** @type {{x: number, y: number, moved: number} | undefined} */
  #grip;
  #sight = new IntersectionObserver((entries) => {
    this.#isInView = Boolean(entries.at(-1)?.isIntersecting);
    this.#wake();
  });

  constructor() {
    super();
    const { canvas } = this;
    canvas.role = "img";
    canvas.draw = (context, size) =>
      this.replay && this.painter?.draw(context, size, this.replay, this.frame);
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#grip = { ...pointer(event), moved: 0 };
    };
    canvas.onpointermove = (event) => this.#dragTo(pointer(event));
    canvas.onpointerup = (event) => {
      if (this.#grip && this.#grip.moved < TAP_PIXELS) this.#options.onTap?.(pointer(event), this.painter);
    };
    canvas.onlostpointercapture = () => {
      this.#grip = undefined;
    };
    canvas.addEventListener("touchstart", keepDrag, { passive: true });
    canvas.addEventListener("touchmove", keepDrag, { passive: false });
    canvas.onkeydown = (event) => this.#press(event);
  }

  connectedCallback() {
    this.#sight.observe(this);
  }

  disconnectedCallback() {
    this.#sight.disconnect();
    this.#isInView = false;
  }

  /** @param {{world: string, replay: Replay | undefined, options: Options}} show */
  set show({ world, replay, options }) {
    const goesOn = Boolean(options.series) && options.series === this.#options.series;
    this.#options = options;
    if (world !== this.#world) this.#usePainter(world);
    if (replay !== this.replay) {
      this.replay = replay;
      this.frame = goesOn ? Math.min(this.frame, this.lastFrame) : (options.from ?? 0);
      this.canvas.paint();
    }
    this.#render();
  }

  get lastFrame() {
    return this.replay ? frameCount(this.replay) - 1 : 0;
  }

  /** @param {number} frame */
  seek(frame) {
    const before = Math.floor(this.frame);
    this.frame = Math.max(0, Math.min(this.lastFrame, frame));
    this.canvas.paint();
    if (Math.floor(this.frame) === before) return;
    this.#render();
    this.#options.onFrame?.(Math.floor(this.frame));
  }

  /** @param {boolean} playing */
  play(playing) {
    this.playing = playing;
    if (playing && this.frame >= this.lastFrame) this.seek(0);
    this.#render();
  }

  /** @param {string} world */
  async #usePainter(world) {
    this.#world = world;
    this.painter = undefined;
    const painter = await loadPainter(world).catch(() => undefined);
    if (world !== this.#world) return;
    this.painter = painter;
    this.#failure = painter ? "" : `The picture of ${world} did not load. Reload the page to try again.`;
    this.#render();
    this.canvas.paint();
  }

  get #isMoving() {
    return this.#isInView && this.playing && !this.#options.paused;
  }

  /** A still picture asks for no frames, so that the browser can rest. */
  #wake() {
    if (this.#isTicking || !this.#isMoving) return;
    this.#isTicking = true;
    requestAnimationFrame((time) => {
      this.#lastTime = time;
      this.#tick(time);
    });
  }

  /** @param {number} time In milliseconds. */
  #tick = (time) => {
    this.#isTicking = this.#isMoving;
    if (!this.#isTicking) return;
    requestAnimationFrame(this.#tick);
    const seconds = Math.min(LONGEST_TICK_SECONDS, (time - this.#lastTime) / 1000);
    this.#lastTime = time;
    if (!this.replay) return;
    if (this.frame < this.lastFrame) {
      this.#restedSeconds = 0;
      const { speed = this.speed } = this.#options;
      return this.seek(this.frame + (seconds * speed) / this.replay.seconds_per_frame);
    }
    this.#restedSeconds += seconds;
    if (this.#restedSeconds < REST_SECONDS) return;
    this.#restedSeconds = 0;
    if (this.#options.loop === false) this.play(false);
    else this.seek(0);
    this.#options.onEnd?.();
  };

  /** @param {{x: number, y: number}} at */
  #dragTo({ x, y }) {
    if (!this.#grip) return;
    const [right, down] = [x - this.#grip.x, y - this.#grip.y];
    this.#grip = { x, y, moved: this.#grip.moved + Math.hypot(right, down) };
    this.painter?.drag?.(right, down);
    this.canvas.paint();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in KEY_DRAGS) this.painter?.drag?.(...KEY_DRAGS[event.key]);
    else if (event.key in KEY_ZOOMS) this.painter?.zoom?.(KEY_ZOOMS[event.key]);
    else if (event.key === " ") this.play(!this.playing);
    else return;
    event.preventDefault();
    this.canvas.paint();
  }

  #render() {
    this.#wake();
    const { canvas, painter, replay } = this;
    const { label = `A replay of ${this.#world}`, aspect, status, bare } = this.#options;
    const orbits = Boolean(painter?.drag);
    canvas.style.aspectRatio = String(aspect ?? painter?.aspect ?? 16 / 10);
    canvas.classList.toggle("orbits", orbits);
    canvas.ariaLabel = orbits ? `${label}. Arrow keys turn the camera; plus and minus zoom.` : label;
    canvas.tabIndex = orbits ? 0 : -1;
    const keys = (replay && painter?.legendOf?.(replay)) ?? painter?.legend;
    const figures = { ...status, ...(replay && painter?.status?.(replay, Math.floor(this.frame))) };
    render(
      html`<div class="stage">${canvas}${Object.keys(figures).length ? stats(figures) : nothing}</div>
        ${this.#failure ? html`<p class="notice" role="alert">${this.#failure}</p>` : nothing}
        ${bare ? nothing : [this.#transport(), keys ? legend(keys) : nothing]}`,
      this,
    );
  }

  #transport() {
    const frame = Math.floor(this.frame);
    const time = `${number(frame * (this.replay?.seconds_per_frame ?? 0), 1)} s`;
    /** @param {number} to */
    const stopAt = (to) => {
      this.play(false);
      this.seek(to);
    };
    /** @param {{target: HTMLInputElement}} event */
    const scrub = ({ target }) => stopAt(target.valueAsNumber);
    /** @param {{target: HTMLSelectElement}} event */
    const setSpeed = ({ target }) => {
      this.speed = SPEEDS[target.selectedIndex];
    };
    return html`<div class="transport">
      <button class="quiet" aria-label=${this.playing ? "Stop the replay" : "Play the replay"}
        @click=${() => this.play(!this.playing)}>${icon(this.playing ? "pause" : "play")}</button>
      <button class="quiet" aria-label="Next frame" @click=${() => stopAt(frame + 1)}>${icon("step")}</button>
      <input type="range" aria-label="Time in the replay" aria-valuetext=${time} max=${this.lastFrame}
        style="--filled: ${(100 * frame) / (this.lastFrame || 1)}%" .value=${live(String(frame))} @input=${scrub}>
      <span>${time}</span>
      <select aria-label="Replay speed" @change=${setSpeed}>
        ${SPEEDS.map((speed) => html`<option ?selected=${speed === this.speed}>${speed}×</option>`)}
      </select>
    </div>`;
  }
}
customElements.define("ui-player", Player);

/** @param {HTMLElement} widget @returns {Player | null} */
export const playerOf = (widget) => widget.querySelector("ui-player");

/**
 * A player in a template. It starts again when `replay` is another object, and idles off screen.
 * @param {string} world @param {Replay | undefined} replay @param {Options} [options]
 */
export const player = (world, replay, options = {}) =>
  html`<ui-player .show=${{ world, replay, options }}></ui-player>`;
