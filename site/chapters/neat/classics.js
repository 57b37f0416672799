/** XOR and pole balancing, run by the reader, beside the figures of Stanley & Miikkulainen 2002. */
import { button, choice, html, number } from "../../kit/index.js";
import { Live } from "./parts/live.js";

/** Each task with the paper's mean number of evaluations, and how many runs that is over. */
const TASKS = {
  xor: { name: "XOR", world: "xor", settings: {}, evaluations: 4755, runs: 100 },
  poles: { name: "Two poles", world: "poles", settings: {}, evaluations: 3600, runs: 120 },
  blind: {
    name: "No velocities",
    world: "poles",
    settings: { "world.velocities": false },
    evaluations: 33184,
    runs: 20,
  },
};
const SERIES = 10;

export default class extends Live {
  static heading = "The paper’s own tests";
  static sources = [
    "worlds.xor.world.play",
    "worlds.poles.physics",
    "evolution.strategies.species.Speciated",
  ];
  /** @type {typeof Live.inputs} */
  static inputs = { ...Live.inputs, world: { value: "xor", choices: { xor: "XOR", poles: "Poles" } } };

  /** @type {Record<string, Map<number, number>>} For each task, the evaluations that each seed took. */
  #solved = { xor: new Map(), poles: new Map(), blind: new Map() };
  #inSeries = false;

  constructor() {
    super();
    this.addEventListener("run-generation", () => {
      const { solved, evaluations } = this.records.at(-1);
      if (solved) this.#solved[this.#task].set(this.values.seed, evaluations);
    });
  }

  get #task() {
    if (this.values.world === "xor") return "xor";
    return this.settings.find(({ key }) => key === "world.velocities")?.value ? "poles" : "blind";
  }

  /** Flat out through one seed after another. A run that is paused or replaced ends the series. */
  async #solveSeries() {
    this.#inSeries = this.flatOut = true;
    for (let count = 0; count < SERIES; count++) {
      if (this.state === "done") await this.set({ seed: this.values.seed + 1 });
      await this.start();
      if (this.state !== "done") break;
    }
    this.#inSeries = this.flatOut = false;
    this.update();
  }

  preface() {
    const names = Object.fromEntries(Object.entries(TASKS).map(([key, { name }]) => [key, name]));
    /** @param {string} key */
    const take = (key) => {
      const { world, settings } = TASKS[/** @type {keyof typeof TASKS} */ (key)];
      return this.set({ world, settings });
    };
    const disabled = this.#inSeries || this.state === "running";
    return html`<div class="row">
      ${choice("Task", names, this.#task, take)}
      <span class="row end">
        ${this.dice("Next seed")}
        ${button(`Solve ${SERIES} seeds`, () => this.#solveSeries(), { disabled })}
      </span>
    </div>`;
  }

  figures() {
    const record = this.records.at(-1);
    return {
      Seed: String(this.values.seed),
      [record?.solved ? "Solved in generation" : "Generation"]: this.generation,
      Evaluations: number(record?.evaluations ?? 0, 0),
      Species: number(record?.species),
    };
  }

  charts() {
    /** @param {[string, {name: string, evaluations: number, runs: number}]} task */
    const row = ([key, { name, evaluations, runs }]) => {
      const own = [...this.#solved[key].values()];
      return html`<tr><th scope="row">${name}</th>
        <td class="number">${number(evaluations)}</td><td class="number muted">${runs}</td>
        <td class="number"><b>${number(own.reduce((sum, one) => sum + one, 0) / own.length, 0)}</b></td>
        <td class="number muted">${own.length}</td></tr>`;
    };
    const heads = ["The paper", "Runs", "Yours", "Runs"].map((head) => html`<th class="number">${head}</th>`);
    return html`<table class="tight"><caption>Mean evaluations until solved</caption>
      <thead><tr><th>Task</th>${heads}</tr></thead><tbody>${Object.entries(TASKS).map(row)}</tbody></table>`;
  }
}
