/** <evo-ecosystem-arena>: a population living on, with an inspector for one creature. Python takes every step. */

import {
  button,
  choice,
  html,
  legend,
  nothing,
  number,
  player,
  reducedMotion,
  stats,
  Widget,
} from "../../kit/index.js";
import { Pad } from "../../kit/pad.js";
import { fetchRecording, fetchShowcase } from "../../runtime/showcase.js";
import { LEGEND, stateAt, thingAt } from "../../views/worlds/ecosystem.js";
import { brainPicture } from "./parts/brain.js";
import { eyes, skin } from "./parts/senses.js";

const SENSES = { sight: "Sight", hearing: "Hearing", touch: "Touch", pain: "Pain" };
const TOOLS = { inspect: "Inspect", plant: "Drop a plant", rock: "Drop a rock" };
const CONTROLS = {
  left: { content: "←", label: "Turn left", keys: ["ArrowLeft", "KeyA"] },
  forward: { content: "↑", label: "Forward", keys: ["ArrowUp", "KeyW"] },
  back: { content: "↓", label: "Back", keys: ["ArrowDown", "KeyS"] },
  right: { content: "→", label: "Turn right", keys: ["ArrowRight", "KeyD"] },
};
const CLOSE_UP_UNITS = 15;
const SLOW_MOTION = 0.2;
/** Sent to the document by a run, with `{showcase, generation}`, to put its population in the arena. */
export const RELEASE = "ecosystem-release";

export default class Arena extends Widget {
  static heading = "The arena, live";
  static styles = ["chapters/ecosystem/styles.css"];
  static sources = ["worlds.ecosystem.rules", "worlds.ecosystem.sight"];
  /** @type {typeof Widget.inputs} */
  static inputs = {
    generation: { value: 100, min: 1, step: 1 },
    seed: { value: 1, min: 0, step: 1 },
    sight: { value: true },
    hearing: { value: true },
    touch: { value: true },
    pain: { value: true },
    steer: { value: false },
    closeUp: { value: false },
    map: { value: true },
    slow: { value: false },
    tool: { value: "inspect", choices: TOOLS },
  };

  /** @type {any} The last step, as a replay of two frames. */
  replay;
  /** @type {import("./parts/brain.js").Portrait | null} */
  portrait = null;
  creature = 0;
  steps = 0;
  running = !reducedMotion.matches;

  #pad = new Pad(this, CONTROLS, () => this.#setRunning(true));
  /** @type {any} Plays while Python loads. */
  #recording;
  /** @type {Uint8Array | undefined} */
  #shipped;
  /** @type {{showcase: Uint8Array, generation: number} | undefined} The reader's own population. */
  #released;
  #showsReleased = false;
  /** @type {number | undefined} */
  #arena;
  /** Whose arena that is. */
  #opened = "";
  /** @type {Promise<void> | undefined} */
  #opening;

  /** The senses of the last step. A change takes a step to show. */
  #sensed = "";

  get #senses() {
    return Object.fromEntries(Object.keys(SENSES).map((name) => [`world.${name}`, this.values[name]]));
  }

  constructor() {
    super();
    document.addEventListener(RELEASE, (event) => {
      if (!this.hasAttribute("accepts-runs")) return;
      this.#released = /** @type {CustomEvent} */ (event).detail;
      this.#opened = "";
      this.scrollIntoView({ block: "start" });
      this.#show("yours");
    });
  }

  connect() {
    this.#fetchRecording();
    return super.connect();
  }

  #fetchRecording() {
    return this.attempt(async () => {
      this.#recording ??= await fetchRecording("ecosystem");
      this.#recording.scene.quiet = true;
    });
  }

  async setup() {
    this.#arena = undefined;
    this.#opened = "";
    this.#shipped ??= await fetchShowcase("ecosystem");
    await this.#fetchRecording();
    this.every(
      () => this.replay?.seconds_per_frame ?? 0.1,
      () => this.running && this.state === "ready" && this.advance(1),
    );
  }

  async compute() {
    const { seed, generation, steer } = this.values;
    this.#pad.listens = steer;
    const source = (this.#showsReleased && this.#released) || { showcase: this.#shipped, generation };
    const wanted = [this.#showsReleased, source.generation, seed].join();
    if (wanted === this.#opened) return this.advance(this.#sensed === JSON.stringify(this.#senses) ? 0 : 1);
    const opening = this.call("chapters.ecosystem.arena.open_arena", {
      ...source,
      seed,
      replacing: this.#arena,
    });
    this.#opening = opening.then(
      (arena) => {
        this.#arena = arena;
        Object.assign(this, { steps: 0, creature: 0 });
      },
      () => {},
    );
    await opening;
    this.#opened = wanted;
    await this.#inspect(0);
    await this.advance(1);
  }

  /** A call about the creature in focus. It waits, lest it name an arena that is being replaced. @param {string} name @param {object} keywords */
  async #ask(name, keywords) {
    await this.#opening;
    return this.call(`chapters.ecosystem.arena.${name}`, {
      arena: this.#arena,
      creature: this.creature,
      ...keywords,
    });
  }

  /** @param {0 | 1} steps */
  async advance(steps) {
    const senses = this.#senses;
    this.#sensed = JSON.stringify(senses);
    const motors = this.values.steer && steps ? this.#motors() : null;
    const replay = await this.#ask("advance", { steps, motors, senses });
    if (this.values.closeUp) replay.scene.window = CLOSE_UP_UNITS;
    replay.scene.quiet = true;
    replay.seconds = (this.steps + steps) * replay.seconds_per_frame;
    if (this.values.slow) replay.seconds_per_frame /= SLOW_MOTION;
    this.replay = replay;
    this.steps += steps;
  }

  /** Thrust and turn. */
  #motors() {
    const pressed = this.#pad.take();
    const held = (/** @type {string} */ name) => Number(pressed.includes(name));
    return [held("forward") - held("back"), held("left") - held("right")];
  }

  /** @param {number} creature */
  async #inspect(creature) {
    this.creature = creature;
    this.portrait = await this.#ask("brain", {});
  }

  /** @param {number} creature */
  async #choose(creature) {
    await this.#inspect(creature);
    await this.advance(0);
  }

  /** @param {{x: number, y: number}} place In the arena. */
  async use(place) {
    const { tool, steer } = this.values;
    if (tool === "inspect") {
      if (steer) return; // That click is for the keys, and the reader stays who they are.
      const distances = Array.from({ length: this.replay.frames.facing.shape[1] }, (_, creature) => {
        const { x, y, energy } = thingAt(this.replay, 0, creature);
        return energy > 0 ? Math.hypot(x - place.x, y - place.y) : Number.MAX_VALUE;
      });
      return this.#choose(distances.indexOf(Math.min(...distances)));
    }
    await this.#opening;
    await this.call("chapters.ecosystem.arena.drop", {
      arena: this.#arena,
      material: tool,
      x: place.x,
      y: place.y,
    });
    await this.advance(0);
  }

  /** The tool without a pointer: the next creature, or a drop in front of this one. */
  #useAhead() {
    const { frames } = this.replay;
    if (this.values.tool === "inspect") return this.#choose((this.creature + 1) % frames.facing.shape[1]);
    const { x, y } = thingAt(this.replay, 0, this.creature);
    const [ahead, left] = frames.facing.subarray(2 * this.creature);
    return this.use({ x: x + 3 * ahead, y: y + 3 * left });
  }

  /** @param {string} key A shipped generation, or "yours". */
  #show(key) {
    this.#showsReleased = key === "yours";
    if (this.state !== "loading") this.set(this.#showsReleased ? {} : { generation: Number(key) });
  }

  /** @param {string} label @param {string} key */
  #toggle(label, key) {
    return button(label, () => this.set({ [key]: !this.values[key] }), { pressed: this.values[key] });
  }

  /** @param {boolean} running */
  #setRunning(running) {
    this.running = running;
    this.update();
  }

  placeholder() {
    if (!this.#recording) return nothing;
    return html`<div class="arena-recording">${player("ecosystem", this.#recording, { bare: true })}</div>`;
  }

  view() {
    return html`${this.#toolbar()}
      <div class="arena">
        <div class="stack">${this.#map()}${this.values.steer ? this.#pad.view("Motors") : nothing}${legend(LEGEND)}</div>
        ${this.#tools()}
        <div class="stack">${this.#inspector()}</div>
      </div>`;
  }

  #toolbar() {
    const { running } = this;
    const kept = Object.keys(this.#recording.showcase.scores).map((at) => [at, `Gen. ${at}`]);
    const populations = { ...Object.fromEntries(kept), ...(this.#released && { yours: "Yours" }) };
    const shown = this.#showsReleased ? "yours" : String(this.values.generation);
    const step = () => {
      this.running = false;
      this.attempt(() => this.advance(1));
    };
    return html`<div class="row toolbar">
      ${button(running ? "Pause" : "Play", () => this.#setRunning(!running), { icon: running ? "pause" : "play", primary: true })}
      ${button("Step", step, { icon: "step" })}
      ${this.#toggle("Slow", "slow")}
      ${this.dice("New arena")}
      <span class="row end optional">${choice("Population", populations, shown, (key) => this.#show(key))}</span>
    </div>`;
  }

  #map() {
    if (!this.values.map) {
      return html`<div class="panel without-map">
        ${this.#eyes()}<p class="muted">The map is hidden. You have only what the creature has.</p>
      </div>`;
    }
    return player("ecosystem", this.replay, {
      label: "The arena from above",
      bare: true,
      paused: !this.running,
      onTap: (pixel, painter) => this.attempt(() => this.use(painter.placeAt(pixel))),
    });
  }

  get #brainState() {
    return /** @type {Float32Array} */ (stateAt(this.replay, 0));
  }

  #eyes() {
    return eyes(this.replay, this.#brainState);
  }

  #tools() {
    const next = this.values.tool === "inspect" ? "Next creature" : "Drop it ahead";
    return html`<div class="row arena-tools">
      <span class="row optional">
        ${this.segments("What a click in the arena does", "tool")}${button(next, () => this.attempt(() => this.#useAhead()))}
      </span>
      <span class="row">${this.#toggle("Steer it", "steer")}${this.#toggle("Close up", "closeUp")}${this.#toggle("Map", "map")}</span>
    </div>`;
  }

  #inspector() {
    const [{ replay, portrait }, { steer, map }, state] = [this, this.values, this.#brainState];
    const { scores, means, seconds, frames } = replay;
    const joules = (/** @type {number} */ amount) => `${number(amount, 1)} J`;
    const energy = {
      Energy: scores.fitness > 0 ? joules(scores.fitness) : "Dead",
      "From plants": joules(scores.plants),
      "From prey": joules(scores.prey),
      "Bitten off": joules(scores.lost),
    };
    const senses = Object.entries(SENSES).map(([key, label]) => this.#toggle(label, key));
    return html`<strong>Creature ${this.creature + 1} of ${frames.facing.shape[1]}</strong>
      ${map ? this.#eyes() : nothing}
      ${this.tabs({
        Body: html`<div class="arena-body">${skin(replay, state)}${stats(energy)}</div>`,
        Brain: portrait && !steer ? brainPicture(portrait, { height: 170, state }) : nothing,
      })}
      ${steer ? html`<p class="help">Hold the arrow keys, W A S D, or the buttons under the map.</p>` : nothing}
      <div class="row optional" role="group" aria-label="Everybody's senses"><span class="muted">Senses</span>${senses}</div>
      <p class="help">After ${number(seconds, 1)} s, the mean creature has had ${joules(means.plants)} from plants and
        ${joules(means.prey)} from prey.</p>`;
  }
}
