/** The creature that the reader follows in the wild: what it sees, whom it descends from, and how it died. */
import { guard } from "lit-html/directives/guard.js";
import { button, canvas, colour, counted, html, nothing, number, stats } from "../../../kit/index.js";
import { dietColour, stateAt, thingAt } from "../../../views/worlds/ecosystem.js";
import { eyes } from "./senses.js";

/**
 * @typedef {import("./playback.js").Playback} Playback
 * @typedef {{id: number, trait: number, species: number}} Ancestor `trait` is its diet.
 * @typedef {"grazer" | "omnivore" | "hunter"} Role
 */

/** Longer lines are thinned, and their length is then given as a least. */
const MOST_ANCESTORS = 5000;
/** A creature that was bitten this shortly before its death was eaten. */
const FATAL_FRAMES = 3;

/** @param {Playback} playback @param {number} diet @returns {Role} */
export const roleOf = ({ constants }, diet) =>
  diet < constants.grazerBelow ? "grazer" : diet > constants.hunterAbove ? "hunter" : "omnivore";

/** The creatures that are alive in a frame. @param {Playback} playback */
export function living(playback, film = playback.film, frame = playback.frame) {
  return Array.from(/** @type {Float32Array} */ (film.scene.diets), (diet, column) => ({
    ...thingAt(film, frame, column),
    column,
    role: roleOf(playback, diet),
  })).filter(({ energy }) => energy > 0);
}

export class Following {
  /** @type {Ancestor[]} From a founder to itself. Empty while nobody is followed. */
  line = [];
  /** @type {{text: string, step: number} | undefined} */
  death;

  #playback;
  #run;
  #isTraced = false;

  /** @param {Playback} playback @param {import("../../../kit/figure-run.js").FigureRun} run */
  constructor(playback, run) {
    this.#playback = playback;
    this.#run = run;
  }

  get creature() {
    return this.line.at(-1);
  }

  get role() {
    return roleOf(this.#playback, this.creature?.trait ?? 0);
  }

  /** @param {number} column Of the film on show, or -1 for nobody. */
  async pick(column) {
    const { film, generation } = this.#playback;
    const { ids, parents, diets, species } = film.scene;
    /** @type {Ancestor[]} The run knows nobody who was born in this film, so those come from the film. */
    const line = [];
    for (let at = column; at >= 0; at = ids.indexOf(parents[at]))
      line.unshift({ id: ids[at], trait: diets[at], species: species[at] });
    [this.line, this.death, this.#isTraced] = [line, undefined, generation === 1];
    await this.#playback.follow(this.creature?.id ?? 0);
    if (this.line !== line || column < 0 || this.#isTraced) return;
    const earlier = await this.#run.session.line(line[0].id, MOST_ANCESTORS);
    if (this.line === line) [this.line, this.#isTraced] = [[...earlier.reverse(), ...line.slice(1)], true];
  }

  forget() {
    [this.line, this.death, this.#playback.focus] = [[], undefined, 0];
  }

  /** A death that has been told of is no longer news. */
  dismiss() {
    if (this.death) this.death.step = Number.NEGATIVE_INFINITY;
  }

  /** Find out whether it has died, and how. */
  check() {
    const { film, frame, isFlatOut } = this.#playback;
    const { focus, first_step: firstStep } = film.scene;
    if (!this.creature || this.death || isFlatOut) return;
    if (focus >= 0 && thingAt(film, frame, focus).energy > 0) return;
    let last = focus < 0 ? -1 : frame;
    while (last >= 0 && thingAt(film, last, focus).energy <= 0) last -= 1;
    const fate =
      last < 0 ? "died while you were not watching" : `${this.#fate(last)}, aged ${this.#age(last + 1)}`;
    this.death = { text: `The ${this.role} ${fate}.`, step: firstStep + last };
  }

  /** @param {number} frame */
  #seconds(frame) {
    const { scene, seconds_per_frame: seconds } = this.#playback.film;
    return (scene.first_step + frame - scene.born[scene.focus]) * seconds;
  }

  /** @param {number} frame */
  #age(frame) {
    return `${number(this.#seconds(frame), 0)} s`;
  }

  /** @param {number} last The last frame in which it was alive. */
  #fate(last) {
    const { film } = this.#playback;
    const { scene, frames } = film;
    const { x, y } = thingAt(film, last, scene.focus);
    for (const { name, step, values } of scene.events) {
      if (step !== last) continue;
      if (name === "no_hunters" && this.role === "hunter") return "was taken away";
      if (name === "meteor" && Math.hypot(x - values[0], y - values[1]) < values[2])
        return "was hit by the meteor";
    }
    const lifespan = this.#run.session.info.settings.find(({ key }) => key === "world.lifespan").value;
    if (this.#seconds(last + 1.5) > lifespan) return "died of old age";
    const pains = Array.from(
      { length: FATAL_FRAMES },
      (_, before) => frames.pain[(last + 1 - before) * frames.pain.shape[1] + scene.focus],
    );
    return pains.some(Boolean) ? "was eaten" : "starved";
  }

  /** The column of its youngest living child that the film knows, or -1. */
  get child() {
    const { parents } = this.#playback.film.scene;
    return (
      living(this.#playback).findLast(({ column }) => parents[column] === this.creature?.id)?.column ?? -1
    );
  }

  /** @param {unknown} lineage The field for its lineage's name. @param {(column: number) => unknown} onPick */
  view(lineage, onPick) {
    const { creature, death, line } = this;
    if (!creature)
      return html`<p class="wild-empty muted">Click or tap a creature to follow it, see through its eyes and read its ancestry.</p>`;
    const { film, frame, isFlatOut } = this.#playback;
    const isSeen = !death && !isFlatOut && film.scene.focus >= 0;
    const figures = {
      "Meat in diet": `${number(100 * creature.trait, 0)}%`,
      Energy: isSeen ? `${number(thingAt(film, frame, film.scene.focus).energy, 0)} J` : death ? "Dead" : "–",
      Age: isSeen ? this.#age(frame) : "–",
    };
    return html`<div class="wild-creature">
      <div class="row">${stats(figures)}<span class="end">${lineage}</span></div>
      <div class="wild-eyes">${isSeen ? this.#eyes() : this.#absence(onPick)}</div>
      ${guard([line, this.#isTraced], () => this.#ancestry())}
    </div>`;
  }

  #eyes() {
    const { film, frame } = this.#playback;
    const state = stateAt(film, frame);
    if (!state) return html`<p class="muted">Looking through its eyes…</p>`;
    return state.some(Boolean) ? eyes(film, state) : html`<p class="muted">It has just been born.</p>`;
  }

  /** @param {(column: number) => unknown} onPick */
  #absence(onPick) {
    if (!this.death) return html`<p class="muted">It cannot be followed flat out.</p>`;
    const child = this.#playback.isFlatOut ? -1 : this.child;
    return html`<p>${this.death.text}</p>${child < 0 ? nothing : button("Follow its child", () => onPick(child))}`;
  }

  /** A stripe for each ancestor, in the colour of its diet. */
  #ancestry() {
    const { line } = this;
    /** @type {import("../../../views/canvas.js").Draw} */
    const draw = (context, { width, height }) => {
      const pitch = width / line.length;
      for (const [place, { trait }] of line.entries()) {
        context.fillStyle = colour(dietColour(trait));
        context.fillRect(place * pitch, 0, pitch > 4 ? pitch - 1 : pitch + 0.5, height);
      }
    };
    return html`<div class="wild-ancestry">
      ${canvas(draw, { label: "The diet of each ancestor, from a founder to this creature", height: 18 })}
      <div class="row help"><span>Founder</span><span class="end">This ${this.role}</span></div>
      <p class="help">${this.#isTraced ? this.#story() : "Tracing its ancestors…"}</p>
    </div>`;
  }

  #story() {
    const { line, role } = this;
    if (line.length === 1) return "It has no parent: it was there from the start.";
    const births = `${line.length < MOST_ANCESTORS ? "" : "over "}${counted(line.length - 1, "birth")}`;
    const roles = line.map(({ trait }) => roleOf(this.#playback, trait));
    const other = roles.findLastIndex((one) => one !== role);
    if (other < 0) return `It is ${births} from a founder, and every ancestor was a ${role}.`;
    const since = line.length - 1 - other;
    const parent = `${roles[other] === "omnivore" ? "an" : "a"} ${roles[other]}`;
    return since > 1
      ? `It is ${births} from a founder. The last ${number(since, 0)} in its line were ${role}s, and the first of them was born to ${parent}.`
      : `It is ${births} from a founder, and its parent was ${parent}.`;
  }
}
