/** The reader plays snake: from above, or as the snake sees it. Each move is made by Python's rules. */

import { button, canvas, html, icon, keepDrag, nothing, stats } from "../../kit/index.js";
import { drawBoard, drawSenses } from "../../views/worlds/snake.js";
import { Figure, SEED, SIDE } from "./parts/base.js";

/** @typedef {{turn?: number, heading?: number}} Order */
/** @typedef {{name: string, keys: string[], order: Order}} Key */

/** @type {Record<string, Key[]>} */
const KEYS = {
  board: [
    { name: "up", keys: ["arrowup", "i"], order: { heading: 3 } },
    { name: "left", keys: ["arrowleft", "j"], order: { heading: 2 } },
    { name: "down", keys: ["arrowdown", "k"], order: { heading: 1 } },
    { name: "right", keys: ["arrowright", "l"], order: { heading: 0 } },
  ],
  head: [
    { name: "left", keys: ["arrowleft", "u"], order: { turn: -1 } },
    { name: "up", keys: ["arrowup", "i"], order: { turn: 0 } },
    { name: "right", keys: ["arrowright", "o"], order: { turn: 1 } },
  ],
};
/** @type {Record<string, string>} */
const TURN_NAMES = { left: "Turn left", up: "Go straight", right: "Turn right" };
const SWIPE_PIXELS = 20;
/** Two quick presses make a U-turn. More would be played long after they were meant. */
const LONGEST_QUEUE = 2;

export default class extends Figure {
  static heading = "Play snake";
  static sources = ["worlds.snake.rules.move", "worlds.snake.rules.see", "worlds.snake.rules.place_apple"];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    view: { value: "board", choices: { board: "From above", head: "From the head" } },
    pace: {
      value: 5,
      label: "Speed",
      unit: "moves a second",
      min: 1,
      max: 15,
      step: 1,
      help: "How fast it goes by itself.",
    },
    waits: { value: false, label: "Wait for each move", help: "The snake moves only when you steer." },
    side: SIDE,
    seed: SEED,
  };

  /** @type {Order[]} */
  #queue = [];
  /** @type {(() => void) | undefined} */
  #stop;
  #moves = Promise.resolve();
  #dealt = "";
  #best = 1;
  /** @type {PointerEvent | undefined} */
  #touch;

  async compute() {
    const { side, seed } = this.values;
    this.#pause();
    await this.#moves;
    if (this.#dealt === `${side} ${seed}`) return this.result;
    const position = await this.call("chapters.neat.snake.start", { side, seed });
    this.#dealt = `${side} ${seed}`;
    return position;
  }

  #pause() {
    this.#stop?.();
    this.#stop = undefined;
    this.#queue = [];
    this.update();
  }

  /** Each move waits for the one before, whose position it needs. @param {Order} [order] */
  #move(order) {
    const advance = async () => {
      const { game, trail } = this.result;
      this.result = await this.call("chapters.neat.snake.advance", { game, trail, ...order });
      this.#best = Math.max(this.#best, this.result.body.length);
      if (this.result.ending) this.#pause();
    };
    this.#moves = this.#moves.then(() => this.attempt(advance));
    return this.#moves;
  }

  async #start() {
    /** @type {HTMLElement | null} */ (this.querySelector(".playfield"))?.focus({ preventScroll: true });
    if (this.result.ending) await this.set({ seed: this.values.seed + 1 });
    if (!this.values.waits)
      this.#stop ??= this.every(1 / this.values.pace, () => this.#move(this.#queue.shift()));
    this.update();
  }

  /** @param {Key | undefined} key */
  #steer(key) {
    if (!key || this.result.ending) return;
    if (this.values.waits) this.#move(key.order);
    else if (this.#queue.length < LONGEST_QUEUE) this.#queue.push(key.order);
    if (!this.#stop && !this.values.waits) this.#start();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = KEYS[this.values.view].find(({ keys }) => keys.includes(event.key.toLowerCase()));
    if (key && (this.values.waits || !event.repeat)) this.#steer(key);
    else if (event.key === " " && event.target === this.querySelector(".playfield")) this.#toggle();
    else if (!key) return;
    event.preventDefault();
  }

  #toggle() {
    return this.#stop ? this.#pause() : this.#start();
  }

  /** @param {PointerEvent} event */
  #swipe(event) {
    if (event.type === "pointerdown") this.#touch = event;
    if (!this.#touch || !event.buttons) return;
    const [right, down] = [event.clientX - this.#touch.clientX, event.clientY - this.#touch.clientY];
    if (Math.hypot(right, down) < SWIPE_PIXELS) return;
    const way = Math.abs(right) > Math.abs(down) ? (right > 0 ? "right" : "left") : down > 0 ? "down" : "up";
    this.#touch = undefined;
    this.#steer(KEYS[this.values.view].find(({ name }) => name === way));
  }

  view() {
    const { view, waits } = this.values;
    const { side, body, moves, ending, inputs } = this.result;
    const own = view === "head";
    const isLive = this.#stop || (waits && !ending);
    const board = canvas((context, { width }) => drawBoard(context, width, this.result), {
      label: "The board",
      aspect: 1,
    });
    const senses = canvas((context, { width }) => drawSenses(context, width, side, inputs), {
      label: "The numbers that the snake sees",
      aspect: 1,
    });
    const hint = own
      ? "Turn with ← and →, or U and O. ↑ or I goes straight."
      : "Steer with the arrow keys, or I, J, K and L.";
    /** @param {Key} key */
    const pad = (key) =>
      html`<button class=${key.name} aria-label=${own ? TURN_NAMES[key.name] : `Go ${key.name}`}
        @click=${() => this.#steer(key)}><svg class="icon" viewBox="0 0 20 20"><path d="M10 16V4M5 9l5-5 5 5" /></svg></button>`;
    const main =
      waits && !ending
        ? this.dice("New game")
        : button(ending ? "Play again" : this.#stop ? "Pause" : "Play", () => this.#toggle(), {
            icon: this.#stop ? "pause" : "play",
            primary: true,
          });
    return html`<div class="beside" @keydown=${(/** @type {KeyboardEvent} */ event) => this.#press(event)}>
        <div class="playfield" tabindex="0" role="application" aria-label="Snake. ${hint}" ?data-live=${isLive}
          @pointerdown=${this.#onPointer} @pointermove=${this.#onPointer} @click=${() => this.#stop || this.#start()}
          @touchstart=${keepDrag} @touchmove=${keepDrag}>
          ${own ? senses : board}
          ${isLive ? nothing : html`<span class="prompt" aria-hidden="true">${icon("play")}${ending ? "Play again" : "Play"}</span>`}
        </div>
        <div class="stack">
          <div class="row tools">
            <div class="pad ${view}">${KEYS[view].map(pad)}</div>
            ${own ? html`<div class="overview">${board}</div>` : nothing}
          </div>
          <div class="row">${stats({ Length: body.length, Moves: moves, "Your best": this.#best })}<span class="end">${main}</span></div>
          <p role="status" class=${ending ? "" : "muted"}>
            ${ending ? html`<b>The snake ${ending}</b>, at length ${body.length}.` : hint}
          </p>
        </div>
      </div>
      ${this.controls()}`;
  }

  #onPointer = (/** @type {PointerEvent} */ event) => this.#swipe(event);
}
