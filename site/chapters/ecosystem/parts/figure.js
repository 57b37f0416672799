/** The base of the figures that show a run in the wild: watching it, following a creature and playing god. */
import { guard } from "lit-html/directives/guard.js";
import { tabs } from "../../../kit/controls.js";
import { FigureRun } from "../../../kit/figure-run.js";
import {
  button,
  choice,
  field,
  html,
  loadPainter,
  nothing,
  reducedMotion,
  Widget,
} from "../../../kit/index.js";
import { runPython } from "../../../runtime/python.js";
import { actMarks, censusChart } from "../../../views/census.js";
import { playerOf } from "../../../views/player.js";
import { Acts } from "./acts.js";
import { Following, living } from "./following.js";
import { Picture } from "./picture.js";
import { Playback } from "./playback.js";

/** @typedef {import("../../../runtime/engine/session.js").Session} Session */

const SPEEDS = { 1: "1×", 8: "8×", max: "Flat out" };
const LIMIT = "world.most_creatures";
const GENERATIONS_BACK = 3;
/** A run stores its world this often. Before it first has, it goes back to its start. */
const CHECKPOINT_GENERATIONS = 10;
const DEATH_NOTICE_STEPS = 50;
/** The numbers beside the picture are written anew no more often than this. */
const RENDER_MS = 90;
/** Between the pictures of a world that runs flat out: usually, and under reduced motion. */
const [STILL_SECONDS, CALM_STILL_SECONDS] = [0.7, 3];

export class WildFigure extends Widget {
  static styles = ["chapters/ecosystem/wild.css"];
  static sources = ["worlds.ecosystem.life", "worlds.ecosystem.rules", "worlds.ecosystem.wild"];
  /** @type {typeof Widget.inputs} `events`, `changes` and `names` are what was done to the run, so that a link repeats it. */
  static inputs = {
    events: { value: [] },
    changes: { value: [] },
    names: { value: {} },
    speed: { value: "1", choices: SPEEDS },
    generations: { value: 0, min: 0, step: 1 },
    closeUp: { value: false },
  };

  run = new FigureRun(this, () => this.onProgress());
  playback = new Playback(this, this.run);
  following = new Following(this.playback, this.run);
  picture = new Picture(this);
  acts = new Acts(this);
  isPlaying = false;
  /** Shown over the picture until the reader goes on. */
  news = "";
  /** The generations that the run had when the figure got it. */
  firstGeneration = 0;

  #tab = "";
  #renderedAt = 0;
  /** @type {Promise<void> | undefined} */
  #flatOut;

  get session() {
    return this.run.session;
  }

  get isMoving() {
    return this.isPlaying && !this.playback.isHeld;
  }

  /** What tells this figure's runs apart. @returns {import("../../../kit/figure-run.js").Recipe} */
  get recipe() {
    const { seed = 0, settings, events, changes } = this.values;
    return { world: "ecosystem", preset: "wild", seed, settings, ...{ events, changes } };
  }

  /** The run, before any events or changes. @param {import("../../../runtime/engine/engine.js").Engine} engine @returns {Promise<Session>} */
  create(engine) {
    return engine.start(this.recipe);
  }

  /** The panels beside the picture, by the names of their tabs. @returns {Record<string, unknown>} */
  sections() {
    return {};
  }

  /** More for the toolbar. @returns {unknown} */
  tools() {
    return nothing;
  }

  connect() {
    return runPython();
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.pause();
  }

  async setup() {
    await loadPainter("ecosystem");
  }

  /** Now and then, while it runs flat out. */
  async refreshFlatOut() {
    if (this.session.info.generation) await this.playback.takeStill();
  }

  /** Other inputs mean another run. */
  compute() {
    return this.#open(async (engine) => {
      const [session, { changes, events }] = [await this.create(engine), this.values];
      await session.schedule(changes, events).catch(async (error) => {
        await session.close();
        throw error;
      });
      return session;
    });
  }

  /** @param {Parameters<FigureRun["open"]>[2]} start */
  async #open(start) {
    await this.pause();
    await this.playback.alter(async () => {
      await this.run.open(this.recipe, undefined, start);
      await this.acts.applyNames();
      this.following.forget();
      return 0;
    });
    [this.news, this.picture.isAiming] = ["", false];
    await this.onOpen();
    this.onProgress();
  }

  /** The figure has another run. */
  async onOpen() {}

  /** The run or its film has moved on. */
  onProgress() {
    const { playback, session } = this;
    this.python = runPython();
    Object.assign(this.dataset, { generation: session.info.generation, digest: session.info.digest });
    if (!playback.film) return;
    this.following.check();
    if (playback.ending) this.isPlaying = false;
    const isNew = session.info.generation === this.firstGeneration && !playback.frame;
    const isRunning = this.isPlaying || playback.isFlatOut;
    this.state = playback.ending ? "done" : isRunning ? "running" : isNew ? "ready" : "paused";
  }

  /** The player has come to this frame. @param {number} frame */
  reach(frame) {
    // At the last frame the film is replaced, so a death has to be noticed first.
    this.playback.frame = frame;
    this.following.check();
    this.playback.reach(frame);
    if (this.isMoving && performance.now() < this.#renderedAt + RENDER_MS) return;
    this.#renderedAt = performance.now();
    this.onProgress();
  }

  /** Do something, and then show where that leaves the run. @param {() => unknown} task */
  act(task) {
    return this.attempt(async () => {
      const done = task();
      this.onProgress();
      await Promise.resolve(done).finally(() => this.onProgress());
    });
  }

  async play() {
    await this.#flatOut;
    [this.isPlaying, this.news] = [true, ""];
    // Under reduced motion a player starts stopped.
    Object.assign(playerOf(this) ?? {}, { playing: true });
    if (this.values.speed !== "max" || this.#flatOut) return;
    const { generations } = this.values;
    const until = generations > this.session.info.generation ? generations : Number.POSITIVE_INFINITY;
    const running = this.playback.runFlatOut(until, () => this.isPlaying);
    const seconds = reducedMotion.matches ? CALM_STILL_SECONDS : STILL_SECONDS;
    const stopStills = this.every(seconds, () => this.refreshFlatOut());
    this.#flatOut = running
      .catch(() => {})
      .then(() => {
        stopStills();
        [this.isPlaying, this.#flatOut] = [false, undefined];
      });
    this.onProgress();
    await this.#flatOut;
    await running;
  }

  async pause() {
    this.isPlaying = false;
    if (this.#flatOut) this.session.pause();
    await this.#flatOut;
  }

  togglePlaying() {
    return this.act(() => (this.isPlaying ? this.pause() : this.playback.ending || this.play()));
  }

  /** @param {string} speed */
  async #setSpeed(speed) {
    const { isPlaying } = this;
    this.note({ speed });
    await this.pause();
    if (isPlaying && !this.playback.ending) await this.play();
  }

  /** Nobody can be followed flat out, so that gives way to the natural speed. @param {() => number} choose Gives a column of the film, or -1. */
  follow(choose) {
    return this.act(async () => {
      if (this.#flatOut) await this.#setSpeed("1");
      const column = choose();
      if (column < 0) return;
      this.#tab = "Creature";
      if (!this.following.creature || this.following.death) this.note({ closeUp: true });
      await this.following.pick(column);
    });
  }

  /** The next one of a role after the one that is followed, or -1. @param {import("./following.js").Role} role */
  nextOf(role) {
    const all = living(this.playback).filter((one) => one.role === role);
    return (all.find(({ column }) => column > this.playback.film.scene.focus) ?? all[0])?.column ?? -1;
  }

  /** @param {string} name @param {number[]} [values] */
  happen(name, values = []) {
    return this.act(async () => {
      this.news = "";
      this.following.dismiss();
      // In a close-up, these would happen out of sight.
      if (["wall", "no_wall", "meteor"].includes(name)) this.note({ closeUp: false });
      await this.playback.happen(name, values);
      this.acts.recordNew();
    });
  }

  /** The generation on show starts again under the new value. It rejects if Python refuses. @param {string} key @param {unknown} entry */
  async edit(key, entry) {
    await this.playback.alter(() => this.session.change({ [key]: entry }).then(() => 0));
    this.acts.recordNew();
    if (!this.playback.isFlatOut) this.following.forget();
    this.onProgress();
  }

  /** To its first generation, with nothing done to it. */
  reset() {
    this.run.forget();
    return this.acts.clear("Start again as it was");
  }

  /** It goes on as a fork, without what was done to it since. @param {number} generation */
  async #goBack(generation) {
    const { session } = this;
    if (generation === this.firstGeneration) return this.reset();
    this.run.forget();
    await this.#open(() => session.fork(generation, { name: session.info.name }));
    this.acts.record();
  }

  /** In generations since the start. @param {{generation: number, step?: number}} moment */
  timeOf({ generation, step = 0 }) {
    return generation - 1 + step / this.playback.constants.steps;
  }

  /** @returns {import("./history.js").Timeline} */
  get timeline() {
    const { history, info } = this.session;
    const marks = actMarks(info, this.playback.constants.steps);
    const last = Math.max(10, info.generation + 1, this.values.generations, Math.ceil(marks.at(-1)?.x ?? 0));
    return { records: history, last, marks };
  }

  /** A chart under its title. It is drawn again only when the run has changed. @param {string} title @param {() => unknown} draw @param {unknown} [other] That it depends on. */
  chart(title, draw, other) {
    const { history, info } = this.session;
    return html`<strong class="wide-only">${title}</strong>${guard([history, info, this.values, other], draw)}`;
  }

  /** @param {number} height */
  counts(height) {
    return this.chart("Counts", () => {
      const { records, last, marks } = this.timeline;
      return censusChart(records, { xRange: [0, last], marks, height });
    });
  }

  /** @param {number} species */
  nameField(species) {
    const unnamed = `Lineage ${species}`;
    /** @param {string} name */
    const onChange = async (name) => {
      await this.session.nameSpecies(species, name.trim() === unnamed ? "" : name);
      this.acts.record();
    };
    const value = this.session.info.speciesNames[species] ?? unnamed;
    return field({ label: `Name of lineage ${species}`, value, onChange, bare: true });
  }

  creature() {
    const { following, playback, values } = this;
    const alive = living(playback, ...this.picture.shown);
    /** @param {import("./following.js").Role} role */
    const next = (role) =>
      button(`Follow a ${role}`, () => this.follow(() => this.nextOf(role)), {
        disabled: !alive.some((one) => one.role === role),
      });
    const zoom = () => this.act(() => this.note({ closeUp: !values.closeUp }));
    const { creature } = following;
    const followChild = (/** @type {number} */ column) => {
      this.picture.focus();
      this.follow(() => column);
    };
    return html`<div class="row">
        ${next("hunter")}${next("grazer")}${button("Close up", zoom, { pressed: values.closeUp, disabled: !creature })}
      </div>
      ${following.view(creature && this.nameField(creature.species), followChild)}`;
  }

  view() {
    const onTab = (/** @type {string} */ name) => {
      this.#tab = name;
      this.update();
    };
    return html`${this.#toolbar()}
      <div class="wild">
        <div class="wild-world">${this.picture.view(this.#message())}${this.#powers()}</div>
        ${tabs(this.sections(), this.#tab, onTab)}
      </div>`;
  }

  #toolbar() {
    const { isPlaying, state, values } = this;
    const toPlay = this.firstGeneration ? "Play" : state === "ready" ? "Start" : "Resume";
    const label = isPlaying ? "Pause" : toPlay;
    return html`<div class="row toolbar">
      ${button(label, () => this.togglePlaying(), { icon: isPlaying ? "pause" : "play", primary: true, disabled: state === "done" })}
      ${choice("Speed", SPEEDS, values.speed, (speed) => this.act(() => this.#setSpeed(speed)))}
      ${button("Reset", () => this.reset(), { icon: "reset", once: true })}
      ${this.run.labButton()} ${this.tools()}
    </div>`;
  }

  #powers() {
    const [{ frames }, frame] = this.picture.shown;
    const [hasWall, disabled] = [frames.wall[frame] > 0, Boolean(this.playback.ending)];
    const { isAiming } = this.picture;
    const once = { disabled, once: true };
    return html`<div class="row wild-powers optional" role="group" aria-label="Play god">
      <strong>Play god</strong>
      ${button("Drought", () => this.happen("drought"), once)}
      ${button("Wall", () => this.happen(hasWall ? "no_wall" : "wall"), { ...once, pressed: hasWall })}
      ${button("Meteor", () => this.picture.aim(!isAiming), { disabled, pressed: isAiming })}
      ${button("Remove hunters", () => this.happen("no_hunters"), once)}
    </div>`;
  }

  #message() {
    const { playback, following, news } = this;
    if (playback.ending) return this.#ending();
    const offer = this.acts.offer();
    if (offer && !news) return offer;
    const [{ scene, frames }, frame] = this.picture.shown;
    const step = scene.first_step + frame;
    const isFresh = following.death && step - following.death.step < DEATH_NOTICE_STEPS * playback.speed;
    const text =
      news ||
      (isFresh && following.death?.text) ||
      (frames.drought[frame] && "There is a drought.") ||
      (this.state === "ready" && this.acts.plan);
    return text && html`<p>${text}</p>`;
  }

  #ending() {
    const { playback, session } = this;
    const limit = session.info.settings.find(({ key }) => key === LIMIT);
    const raised = Math.min(limit.high, 2 * limit.value);
    const canRaise = living(playback).length > 0 && raised > limit.value;
    const raise = () => this.attempt(() => this.edit(LIMIT, raised));
    const earlier = session.info.generation - GENERATIONS_BACK;
    const back = earlier < this.firstGeneration + CHECKPOINT_GENERATIONS ? this.firstGeneration : earlier;
    // The buttons stand for the advice that follows the first sentence.
    return html`<p class="wild-ending">${playback.ending.split(/(?<=\.) /)[0]}</p>
      ${canRaise ? button("Raise the limit", raise, { once: true }) : nothing}
      ${button(`Go back to generation ${back + 1}`, () => this.attempt(() => this.#goBack(back)), { icon: "undo", once: true })}`;
  }
}
