/** A figure that evolves a few short runs side by side. It works in slices, and only while it is on screen. */

import { button, html, lineChart, nothing } from "../../../kit/index.js";
import { runPython } from "../../../runtime/python.js";
import { Figure } from "./base.js";

/**
 * @typedef {{seed: number, preset?: string, earlier?: Record<string, unknown>, settings: Record<string, unknown>}} Recipe
 * @typedef {{run: number, settings: import("../../../kit/controls.js").Setting[], records: any[], findings?: any}} Short
 */

const GENERATIONS_A_SLICE = 2;

export class ShortRuns extends Figure {
  /** @type {Short[]} */
  runs = [];
  going = true;
  /** @type {(() => void) | undefined} */
  #stop;
  /** @type {Promise<unknown> | undefined} */
  #slice;
  #opening = false;

  /** One for each run, always as many. @returns {Recipe[]} */
  recipes() {
    return [];
  }

  /** Some more generations of a run. @param {number} _place @param {number} run @param {number} count @returns {Promise<any[]>} */
  advance(_place, run, count) {
    return this.call("engine.runs.step", { run, count });
  }

  /** What to keep as a run's `findings` after a slice. @param {number} _place @param {Short} _short @returns {Promise<any>} */
  async inspect(_place, _short) {}

  get generations() {
    return /** @type {number} */ (this.values.generations);
  }

  get #laggard() {
    const least = Math.min(...this.runs.map(({ records }) => records.length));
    return least < this.generations ? this.runs.findIndex(({ records }) => records.length === least) : -1;
  }

  connect() {
    return runPython();
  }

  async setup() {
    // After a retry this may be another Python, where the old numbers would name someone else's runs.
    this.runs = [];
  }

  /** Any change of the inputs starts the runs afresh. */
  async compute() {
    this.#stop?.();
    this.#opening = true;
    await this.#slice?.catch(() => {});
    try {
      for (const [place, recipe] of this.recipes().entries()) {
        const replacing = this.runs[place]?.run;
        const started = await this.call("engine.runs.start", { world: "pellets", ...recipe, replacing });
        this.runs[place] = { ...started, records: [] };
      }
    } finally {
      this.#opening = false;
      this.go(this.going);
    }
  }

  /** @param {boolean} going */
  go(going) {
    this.going = going;
    this.#stop?.();
    this.dataset.progress = this.#laggard < 0 ? "done" : "under way";
    if (going && !this.#opening && this.#laggard >= 0) {
      this.#stop = this.every(0, () => {
        this.#slice ??= this.#work().finally(() => {
          this.#slice = undefined;
        });
        return this.#slice;
      });
    }
    this.update();
  }

  async #work() {
    const place = this.#laggard;
    if (place < 0) return;
    const short = this.runs[place];
    const count = Math.min(GENERATIONS_A_SLICE, this.generations - short.records.length);
    const records = [...short.records, ...(await this.advance(place, short.run, count))];
    const findings = await this.inspect(place, { ...short, records });
    this.runs[place] = { ...short, records, findings };
    if (this.#laggard < 0) this.go(this.going);
  }

  /** Pause and progress, then whatever else is given. @param {unknown} [more] */
  toolbar(more = nothing, start = "Resume") {
    const done = this.runs.reduce((sum, { records }) => sum + records.length, 0) / this.runs.length;
    const finished = this.#laggard < 0;
    const main = finished
      ? button("Run again", () => this.attempt(this.refresh), { icon: "reset", primary: true })
      : button(this.going ? "Pause" : done ? "Resume" : start, () => this.go(!this.going), {
          icon: this.going ? "pause" : "play",
          primary: true,
        });
    return html`<div class="row">
      ${main}
      ${more}
      <span class="row end muted">
        <progress class="brief" aria-label="Generations" max=${this.generations} value=${done}></progress>
        Generation ${Math.floor(done)} of ${this.generations}
      </span>
    </div>`;
  }

  /**
   * One measure by generation, a line for each run.
   * @param {string} measure @param {string} yLabel @param {Omit<import("../../../views/charts.js").Series, "values">[]} lines
   * @param {Partial<import("../../../views/charts.js").Chart>} [options]
   */
  curves(measure, yLabel, lines, options) {
    const x = Array.from({ length: this.generations }, (_, i) => i + 1);
    const longest = Math.max(...this.runs.map(({ records }) => records.length));
    const series = lines.map((line, place) => ({
      width: 2,
      ...line,
      values: x.slice(0, longest).map((_, i) => this.runs[place].records[i]?.[measure] ?? null),
    }));
    return lineChart({
      label: `${yLabel} by generation`,
      x: x.slice(0, longest),
      xRange: [1, this.generations],
      xLabel: "Generation",
      yLabel,
      series,
      ...options,
    });
  }
}
