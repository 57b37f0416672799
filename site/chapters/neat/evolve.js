/** The whole of NEAT on snake, with every setting open to change while it runs. */
import {
  choice,
  counted,
  fitnessChart,
  html,
  nothing,
  number,
  settingsForm,
  sharesChart,
  speciesColour,
} from "../../kit/index.js";
import { playerOf } from "../../views/player.js";
import { Live } from "./parts/live.js";

const PRESETS = { default: "Our settings", original: "The post’s" };
const DEMONSTRATIONS = { never: "Never", tens: "Every 10", records: "On a record" };
/** The settings under each heading. A key goes under the first that it matches. */
const GROUPS = {
  Mutation: /^(neat\.(weights|per|enable|disable|split|new_link|spread)|mutation\.)/,
  Mating: /^crossover\./,
  Species: /^species\./,
  Distance: /^distance\./,
  "Population, board and first genomes": /^(?!brain\.kind|strategy)/,
};
const CHART_PIXELS = 180;
const [MOST_COLUMNS, MOST_BANDS] = [200, 60];

export default class extends Live {
  static heading = "Evolve a snake";
  static operator = "mutate";
  /** @type {typeof Live.inputs} */
  static inputs = {
    ...Live.inputs,
    world: { value: "snake", choices: { snake: "Snake" } },
    preset: { value: "default", choices: PRESETS },
    demonstrate: { value: "never", choices: DEMONSTRATIONS },
  };

  ownHint = `With your mutate, the first snakes have every link: “Links at birth” changes that.
    You can add crossover, distance and select too, as in the other figures.`;
  #handDesign = Number.NaN;
  /** @type {"" | "due" | "playing"} The game that evolution has stopped for. */
  #demonstration = "";

  constructor() {
    super();
    this.addEventListener("run-generation", () => {
      const isRecord = this.session.info.champion?.generation === this.generation;
      /** @type {Record<string, boolean>} */
      const isDue = { tens: this.generation % 10 === 0, records: isRecord };
      if (isDue[this.values.demonstrate] && this.session.goal) this.#demonstrate();
    });
  }

  /** A mutate that only changes weights would have nothing to do in genomes with no links. @param {string} code */
  settingsFor(code) {
    return /^(def +)?mutate\b/m.test(code) ? { "neat.wiring": "full" } : {};
  }

  async #demonstrate() {
    this.#demonstration = "due";
    await this.session.pause();
    await this.watch();
    if (this.#demonstration !== "due") return;
    this.#demonstration = "playing";
    this.update();
    // The reader may have stopped an earlier replay, and this one has to reach its end.
    playerOf(this)?.seek(0);
    playerOf(this)?.play(true);
  }

  /** A demonstration may be due after any generation, and a finite pace tells of each. */
  get pace() {
    return this.values.demonstrate === "never" ? super.pace : Math.min(super.pace, Number.MAX_VALUE);
  }

  async compute() {
    this.#demonstration = "";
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
    this.#demonstration = "";
    return super.start(until);
  }

  /** @param {import("../../views/player.js").Options} options */
  stage(options) {
    if (this.#demonstration !== "playing") return super.stage(options);
    /** A replay that is dragged to its end has ended too. @param {number} frame */
    const onFrame = (frame) => {
      options.onFrame?.(frame);
      const player = playerOf(this);
      if (frame === player?.lastFrame && !player.playing) this.start();
    };
    return super.stage({ onFrame, onEnd: () => this.start() });
  }

  figures() {
    const record = this.records.at(-1);
    const games = counted(this.settings.find(({ key }) => key === "episodes.unseen")?.value, "game");
    return {
      Generation: this.generation,
      "Best fitness": number(record?.best, 1),
      Species: number(record?.species),
      [`Champion, ${games}`]: html`<span class="key" style="--key: var(--unseen)">${number(record?.unseen, 1)}</span>`,
      [`Hand design, ${games}`]: number(this.#handDesign, 1),
    };
  }

  /** The built-in one's settings then have no use. */
  get #hasOwnMutate() {
    return this.settings.some(({ key, used }) => key === "neat.new_link" && !used);
  }

  /** This line is never empty, so that a slider does not move as it is first dragged. */
  changesLine() {
    const game = this.shown ? `Generation ${this.shown}` : "A newborn";
    const waiting = html`<p class="help"><b>${game} is on show.</b> Evolution goes on when its game ends, or with Resume.</p>`;
    const changes = this.changes();
    const hint = html`<p class="help optional">${this.#hasOwnMutate ? "Settings" : "Mutation"} can be changed while it runs.</p>`;
    return html`<div class="one-line" tabindex="0" aria-live="polite">
      ${this.#demonstration === "playing" ? waiting : changes === nothing ? hint : changes}
    </div>`;
  }

  /** The first record whose champion beats the hand design. */
  get #passing() {
    return this.records.find(({ unseen }) => unseen > this.#handDesign);
  }

  marks() {
    const passing = this.#passing;
    return [
      ...(passing ? [{ x: passing.generation, label: "Passed the hand design" }] : []),
      ...super.marks(),
    ];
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
      height: CHART_PIXELS,
      legend: false,
      marks: super.marks(),
    });
  }

  charts() {
    /** @param {string} demonstrate */
    const choose = (demonstrate) => {
      this.note({ demonstrate });
      this.update();
    };
    const passed = this.#passing
      ? `. The champion passed the hand design in generation ${this.#passing.generation}`
      : "";
    const fitness = fitnessChart(this.records, {
      label: `Fitness by generation${passed}`,
      height: CHART_PIXELS,
      marks: this.marks(),
      onPick: (generation) => this.watch(generation),
    });
    return html`<div class="columns">
        <div><h4 class="caption">Fitness</h4>${fitness}</div>
        <div class="stack">
          <div><h4 class="caption">Species</h4>${this.#speciesChart()}</div>
          <div class="row optional">
            <span class="muted">Stop to show a game</span>
            ${choice("When to stop for a demonstration", DEMONSTRATIONS, this.values.demonstrate, choose)}
          </div>
        </div>
      </div>`;
  }

  sections() {
    const begun = this.state !== "ready";
    const groups = Object.entries(GROUPS);
    const [mutation, ...others] = groups.map((_, place) => {
      const own = this.settings.filter(({ key }) => groups.findIndex(([, keys]) => keys.test(key)) === place);
      if (this.session.code && !own.some(({ used }) => used))
        return html`<p class="muted">These have no effect with your code.</p>`;
      return settingsForm(own, (key, entry) => this.edit(key, entry), { begun });
    });
    /** @param {unknown} form @param {number} place */
    const group = (form, place) =>
      html`<details><summary>${groups[place + 1][0]}</summary><div class="fields">
        ${form}${place === others.length - 1 ? this.control("seed", { disabled: begun }) : nothing}
      </div></details>`;
    return {
      Charts: this.charts(),
      Mutation:
        this.hasAttribute("hide-controls") || this.#hasOwnMutate
          ? nothing
          : html`<div class="panel mutation-settings">${mutation}</div>`,
      Settings: html`<div class="panel setting-groups">
        <div class="row">
          <span class="muted">Start again with</span>
          ${choice("Preset", PRESETS, this.values.preset, (preset) => this.set({ preset, settings: {} }))}
        </div>
        ${others.map(group)}
      </div>`,
    };
  }
}
