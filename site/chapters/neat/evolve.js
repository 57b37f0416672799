/** The whole of NEAT on snake, with every setting open to change while it runs. */
import {
  choice,
  fitnessChart,
  html,
  nothing,
  number,
  settingsForm,
  sharesChart,
  speciesColour,
} from "../../kit/index.js";
import { Live } from "./parts/live.js";

const PRESETS = { default: "Ours", original: "The post’s" };
const DEMONSTRATIONS = { never: "Never", tens: "Every 10", records: "On a record" };
/** The settings under each heading. A key goes under the first that it matches. */
const GROUPS = {
  Mutation: /^(neat\.(weights|per|enable|disable|split|new_link|spread)|mutation\.)/,
  Mating: /^crossover\./,
  Species: /^species\./,
  Distance: /^distance\./,
  "Population, board and first genomes": /^(?!brain\.kind|strategy)/,
};
const [MOST_COLUMNS, MOST_BANDS] = [200, 60];

export default class extends Live {
  static heading = "Evolve a snake";
  /** @type {typeof Live.inputs} */
  static inputs = {
    ...Live.inputs,
    world: { value: "snake", choices: { snake: "Snake" } },
    preset: { value: "default", choices: PRESETS },
  };

  #handDesign = Number.NaN;
  /** When to stop and show a game. */
  #demonstrate = "never";
  /** Whether evolution is waiting for the game on show to end. */
  #showing = false;

  constructor() {
    super();
    this.addEventListener("run-generation", () => {
      const isRecord = this.session.info.champion?.generation === this.generation;
      const isDue = { tens: this.generation % 10 === 0, records: isRecord }[this.#demonstrate];
      if (!isDue || !this.session.goal) return;
      this.pause();
      this.#showing = true;
      this.watch();
    });
  }

  /** A demonstration may be due after any generation, and a finite pace tells of each. */
  get pace() {
    return this.#demonstrate === "never" ? super.pace : Math.min(super.pace, Number.MAX_VALUE);
  }

  async compute() {
    this.#showing = false;
    await super.compute();
    await this.#measure();
  }

  /** The number of unseen games is a setting too. @param {string} key @param {unknown} entry */
  async edit(key, entry) {
    await super.edit(key, entry);
    if (key === "episodes.unseen") await this.#measure();
  }

  async #measure() {
    this.#handDesign = await this.session.call("chapters.neat.evolution.hand_design_length");
    this.update();
  }

  /** @param {number} [until] */
  start(until) {
    this.#showing = false;
    return super.start(until);
  }

  staging() {
    return this.#showing ? { onEnd: () => this.start() } : {};
  }

  preface() {
    /** @param {string} when */
    const demonstrate = (when) => {
      this.#demonstrate = when;
      this.update();
    };
    return html`<div class="row optional">
      <span class="muted">Settings</span>
      ${choice("Preset", PRESETS, this.values.preset, (preset) => this.set({ preset, settings: {} }))}
      <span class="row end">
        <span class="muted">Stop to show a game</span>
        ${choice("When to stop for a demonstration", DEMONSTRATIONS, this.#demonstrate, demonstrate)}
      </span>
    </div>`;
  }

  figures() {
    const record = this.records.at(-1);
    return {
      Generation: this.generation,
      "Best fitness": number(record?.best, 1),
      Species: number(record?.species),
      Champion: html`<span class="key" style="--key: var(--unseen)">${number(record?.unseen, 1)}</span>`,
      "Hand design": number(this.#handDesign, 1),
    };
  }

  #speciesChart() {
    const stride = Math.ceil(this.records.length / MOST_COLUMNS);
    const records = this.records.filter((_, place) => place % stride === 0);
    /** @type {Record<string, number>} */
    const totals = {};
    for (const { shares } of records) for (const id in shares) totals[id] = (totals[id] ?? 0) + shares[id];
    const largest = Object.keys(totals)
      .sort((a, b) => totals[b] - totals[a])
      .slice(0, MOST_BANDS);
    const ids = largest.map(Number).sort((a, b) => a - b);
    const bands = ids.map((id) => ({
      label: `Species ${id + 1}`,
      colour: speciesColour(id),
      values: records.map(({ shares }) => shares[id] ?? 0),
    }));
    const others = records.map(({ population }, place) =>
      bands.reduce((rest, { values }) => rest - values[place], population),
    );
    return sharesChart({
      label: "Each species’ share of the population, by generation",
      xLabel: "Generation",
      x: records.map(({ generation }) => generation),
      xRange: [1, Math.max(10, this.generation)],
      series: [...bands, { label: "Others", colour: "line", values: others }],
      legend: false,
    });
  }

  charts() {
    const marks = this.marks();
    const waiting = html`<p class="outcome" role="status">Generation ${this.generation} is on show. Evolution goes on when this game ends, or when you press Resume.</p>`;
    return html`${this.#showing ? waiting : nothing}
      <div class="columns">
        <div><h4>Fitness</h4>${fitnessChart(this.records, { marks, onPick: (generation) => this.watch(generation) })}</div>
        <div><h4>Species</h4>${this.#speciesChart()}</div>
      </div>`;
  }

  form() {
    const begun = this.state !== "ready";
    const groups = Object.entries(GROUPS);
    /** @param {[string, RegExp]} group @param {number} place */
    const section = ([name], place) => {
      const own = this.settings.filter(({ key }) => groups.findIndex(([, keys]) => keys.test(key)) === place);
      return html`<details ?open=${!place}><summary>${name}</summary><div class="fields">
        ${settingsForm(own, (key, entry) => this.edit(key, entry), { begun })}
        ${place === groups.length - 1 ? this.control("seed", { disabled: begun }) : nothing}
      </div></details>`;
    };
    return html`<div class="panel drawers optional">${groups.map(section)}</div>`;
  }
}
