/**
 * Shows a run in the wild as it goes on. The film on show is of the generation that the run has yet to take, so
 * that an event can enter it at the step that the reader sees. The run takes it when the film is over.
 */
import { InputError } from "../../../runtime/python.js";
import { taskQueue } from "../../../runtime/queue.js";
import { frameCount } from "../../../views/player.js";

const WATCHING = "chapters.ecosystem.watching";
/** With any limit on its pace, a session reports each generation. */
const UNREACHED_PACE = 1000;
/** The next film is asked for when this one has so long to go. Sooner, it would often be made in vain. */
const LEAD_SECONDS = 15;

export class Playback {
  /** @type {any} */
  film;
  frame = 0;
  /** @type {any} While it runs flat out, the world after a recent generation. */
  still;
  isFlatOut = false;
  /** The id of the creature whose neurons are filmed, or 0. */
  focus = 0;
  /** @type {{grazerBelow: number, hunterAbove: number, steps: number}} */
  constants = { grazerBelow: 0, hunterAbove: 0, steps: 0 };

  #run;
  #widget;
  #inTurn = taskQueue();
  /** @type {{film?: any} | undefined} The film after this one, once it has been asked for. */
  #next;
  /** How many tasks need the picture to stay at its frame. */
  #holds = 0;

  /** @param {import("../../../kit/index.js").Widget} widget @param {import("../../../kit/figure-run.js").FigureRun} run */
  constructor(widget, run) {
    this.#widget = widget;
    this.#run = run;
  }

  get #lastFrame() {
    return frameCount(this.film) - 1;
  }

  /** The generation on show. */
  get generation() {
    return this.isFlatOut
      ? this.#run.session.info.generation + 1
      : this.film.scene.first_step / this.constants.steps + 1;
  }

  /** Of the film, as a multiple of the world's own. */
  get speed() {
    return Number(this.#widget.values.speed) || 1;
  }

  get isHeld() {
    return this.isFlatOut || this.#holds > 0 || this.frame >= this.#lastFrame;
  }

  /** Why the run can go no further, once the film has come to that. @returns {string} */
  get ending() {
    return !this.isFlatOut && this.frame >= this.#lastFrame ? this.film.note : "";
  }

  /**
   * Hold the picture, do something to the run, and film it again.
   * @param {() => Promise<number | undefined>} task Gives the frame to go on from, if that is not the first.
   */
  async alter(task) {
    this.#holds += 1;
    this.#next = undefined;
    this.#widget.update();
    try {
      await this.#inTurn(async () => {
        const frame = await task();
        if (!this.isFlatOut) await this.#load(frame ?? 0);
      });
    } finally {
      this.#holds -= 1;
    }
    this.#proceed();
  }

  /** Make something happen at the step on show. Its effect is in the frame after. @param {string} name @param {number[]} values */
  happen(name, values) {
    return this.alter(async () => {
      // A film has to have a first step, even if this leaves nobody alive.
      const step = this.isFlatOut ? 1 : Math.max(1, Math.min(this.frame, this.constants.steps - 1));
      await this.#run.session.event(name, values, step);
      return step + 1;
    });
  }

  /** The ring moves at once, and the neurons come with a new film. @param {number} id */
  async follow(id) {
    const { scene, frames } = this.film;
    [this.focus, this.#next] = [id, undefined];
    scene.focus = scene.ids.indexOf(id);
    delete frames.neurons;
    this.#widget.update();
    await this.#inTurn(() => (id && id === this.focus && !this.isFlatOut ? this.#load() : undefined));
    this.#proceed();
  }

  /** The player has come to this frame. @param {number} frame */
  reach(frame) {
    this.frame = frame;
    this.#proceed();
  }

  /** Take generations without filming them, until `session.pause()`, that generation or the run's end. @param {number} until @param {() => boolean} isWanted */
  async runFlatOut(until, isWanted) {
    [this.isFlatOut, this.#next] = [true, undefined];
    const { session } = this.#run;
    const before = await this.#inTurn(() => session.info.generation);
    session.pace = UNREACHED_PACE;
    const failure = isWanted() && (await this.#run.runTo(until).catch((error) => error));
    try {
      const hasMoved = session.info.generation > before;
      await this.#inTurn(() => this.#load(failure ? Number.POSITIVE_INFINITY : hasMoved ? 0 : undefined));
    } finally {
      [this.isFlatOut, this.still] = [false, undefined];
    }
    if (failure && !(failure instanceof InputError && this.film.note)) throw failure;
  }

  async takeStill() {
    const still = await this.#run.session.call(`${WATCHING}.still`);
    still.scene.quiet = true;
    if (this.isFlatOut) this.still = still;
  }

  /** @param {number} [frame] By default, the one that the player has reached when the film comes. */
  async #load(frame) {
    const { session } = this.#run;
    if (!this.film) this.constants = await this.#widget.call(`${WATCHING}.constants`);
    const film = await session.film(session.info.generation + 1, this.focus);
    this.#show(film, frame ?? this.frame);
  }

  /** @param {any} film @param {number} frame */
  #show(film, frame) {
    const focus = film.scene.ids.indexOf(this.focus);
    // The reader may have picked another creature meanwhile.
    if (focus !== film.scene.focus) delete film.frames.neurons;
    Object.assign(film.scene, { focus, quiet: true });
    this.film = film;
    this.frame = Math.min(frame, this.#lastFrame);
    this.#widget.update();
  }

  /** Near the end, have the next film made. At the end, go on to it. */
  #proceed() {
    const secondsLeft = ((this.#lastFrame - this.frame) * this.film.seconds_per_frame) / this.speed;
    if (this.isFlatOut || this.#holds || this.film.note || secondsLeft > LEAD_SECONDS) return;
    // A film that has not begun may never be watched.
    if (!this.#next && this.frame) this.#widget.attempt(() => this.#filmAhead());
    else if (this.#next?.film && this.frame >= this.#lastFrame) {
      const { generation } = this;
      this.#show(this.#next.film, 0);
      this.#next = undefined;
      this.#widget.attempt(() => this.#inTurn(() => this.#run.runTo(generation)));
    }
  }

  async #filmAhead() {
    /** @type {{film?: any}} */
    const next = {};
    this.#next = next;
    const ask = () => this.#run.session.call(`${WATCHING}.film_ahead`, { id: this.focus });
    next.film = await this.#inTurn(() => next === this.#next && ask());
    this.#proceed();
  }
}
