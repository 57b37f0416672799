/** <evo-walker-generation>: the original recipe, one stage at a time. */

import { button, canvas, choice, html, number, player, thumbnail, Widget } from "../../kit/index.js";
import Painter from "../../views/worlds/walker.js";

/** @typedef {{id: number, parents: number[], newborn: boolean, fitness: number}} Racer */

const STAGES = {
  race: "All 20 try, each from four slightly different starts. This is the first of the four.",
  rank: "Each gets its fitness, a mean over the four starts. The pictures show how the first one ended.",
  keep: "The best five stay, with every weight unchanged. The rest are gone for good.",
  mutate:
    "Each empty place gets a mutated copy of one of the five, picked at random. Nobody knows yet which are better.",
};
const NAMES = Object.keys(STAGES);
const TITLES = Object.fromEntries(
  NAMES.map((name, n) => [name, `${n + 1} ${name[0].toUpperCase()}${name.slice(1)}`]),
);

export default class extends Widget {
  static heading = "One generation, in four stages";
  static sources = ["evolution.strategies.genetic.Genetic.ask", "brains.fixed.FixedKind.mutate"];
  static styles = ["chapters/walker/styles.css"];
  /** @type {typeof Widget.inputs} */
  static inputs = {
    from: {
      value: 1,
      label: "Start at generation",
      min: 1,
      max: 100,
      step: 1,
      help: "Later ones differ more.",
    },
    seed: { value: 1, label: "Seed", min: 0, step: 1, help: "Another seed gives 20 other random brains." },
  };

  #painter = new Painter();
  #stage = "race";
  #waiting = false;

  async setup() {
    this.result = undefined;
  }

  /** The run is kept one generation ahead, since the last stage shows who is born next. */
  async compute() {
    const recipe = { world: "walker", preset: "original", seed: this.values.seed };
    const { run } = await this.call("engine.runs.start", { ...recipe, replacing: this.result?.run });
    this.#stage = "race";
    await this.call("engine.runs.step", { run, count: this.values.from - 1, seconds: 600 });
    return { run, now: await this.#step(run), next: await this.#step(run) };
  }

  /** @param {number} run */
  async #step(run) {
    await this.call("engine.runs.step", { run });
    return this.call("chapters.walker.race", { run });
  }

  async #forward() {
    const stage = NAMES[NAMES.indexOf(this.#stage) + 1];
    if (this.#waiting) return;
    if (!stage) {
      const { result } = this;
      this.#waiting = true;
      const next = await this.#step(result.run).finally(() => {
        this.#waiting = false;
      });
      Object.assign(result, { now: result.next, next });
    }
    this.#stage = stage ?? "race";
  }

  #cards() {
    const { now, next } = this.result;
    /** @type {[Racer[], Racer[]]} */
    const [ranked, following] = [now.racers, next.racers];
    const children = following.filter(({ newborn }) => newborn).sort((a, b) => a.id - b.id);
    const cards = ranked.map((racer, place) => {
      const kept = following.some(({ id }) => id === racer.id);
      const fate =
        this.#stage === "rank" ? "ranked" : kept ? "kept" : this.#stage === "keep" ? "culled" : "child";
      const child = fate === "child" ? children.shift() : undefined;
      const shown = child ? ranked.findIndex(({ id }) => id === child.parents[0]) : place;
      const draw = thumbnail(this.#painter, { ...now.replay, frames: now.replay.scene.field[shown] });
      const text = child
        ? html`Child of <b>#${shown + 1}</b>`
        : html`#${place + 1} <b>${number(racer.fitness, 2)}</b>`;
      return html`<li class=${fate}>${canvas(draw, { label: `Walker ${shown + 1}, ${fate}`, aspect: 1.25 })}<span>${text}</span></li>`;
    });
    return html`<ol class="walker-cards">${cards}</ol>`;
  }

  view() {
    const { now } = this.result;
    const stage = /** @type {keyof typeof STAGES} */ (this.#stage);
    /** @param {string} name */
    const show = (name) => {
      this.#stage = name;
      this.update();
    };
    const onward = stage === "mutate" ? "Next generation" : "Next stage";
    return html`<div class="row">
        ${button(onward, () => this.attempt(() => this.#forward()), { icon: "step", primary: true })}
        <span class="end">${choice("Stage", TITLES, stage, show)}</span>
      </div>
      <p role="status"><strong>Generation ${now.generation}.</strong> ${STAGES[stage]}</p>
      ${stage === "race" ? player("walker", now.replay, { label: "Twenty walkers racing", aspect: 2.9 }) : this.#cards()}
      ${this.controls()}`;
  }
}
