/** A figure that evolves a few short runs side by side, while it is on screen. */
import { FigureRun } from "../../../kit/figure-run.js";
import { button, html, lineChart, nothing } from "../../../kit/index.js";
import { runPython } from "../../../runtime/python.js";
import { Figure } from "./base.js";

/**
 * @typedef {import("../../../runtime/engine/session.js").Session} Session
 * @typedef {Omit<import("../../../kit/figure-run.js").Recipe, "world"> & import("../../../runtime/engine/open-run.js").Options} Recipe
 * @typedef {{run: FigureRun, records: any[], findings?: any, isBusy?: boolean}} Followed
 */

export class ShortRuns extends Figure {
  /** @type {Followed[]} */
  runs = [];
  /** Whether the reader wants them to run. */
  going = true;
  /** While some runs are of the old inputs, none goes on. */
  #isOpening = false;

  /** One for each run, always as many. @returns {Recipe[]} */
  recipes() {
    return [];
  }

  /** What to keep as a run's `findings` when it has gone on. @param {Session} _session @param {number} _place @returns {Promise<any>} */
  async inspect(_session, _place) {}

  get generations() {
    return /** @type {number} */ (this.values.generations);
  }

  get #finished() {
    return this.runs.every(({ records }) => records.length >= this.generations);
  }

  connect() {
    return runPython();
  }

  /** Other inputs mean other runs. */
  async compute() {
    this.#isOpening = true;
    this.#showProgress();
    try {
      await Promise.all(this.runs.map(({ run }) => run.session.pause()));
      for (const [place, recipe] of this.recipes().entries()) {
        const run =
          this.runs[place]?.run ?? new FigureRun(this, () => this.attempt(() => this.#follow(place)));
        // With its length in the recipe, a longer run that is stored is not taken for this one.
        const whole = { world: "pellets", generations: this.generations, ...recipe };
        await run.open(whole, recipe);
        this.runs[place] = { run, records: [] };
        await this.#follow(place);
      }
    } finally {
      this.#isOpening = false;
      this.#showProgress();
      this.go(this.going);
    }
  }

  /** Records are shown together with their findings. @param {number} place */
  async #follow(place) {
    const followed = this.runs[place];
    const { session } = followed.run;
    while (
      !followed.isBusy &&
      followed.records.length < session.history.length &&
      session === followed.run.session
    ) {
      const records = session.history;
      followed.isBusy = true;
      followed.findings = await this.inspect(session, place).finally(() => {
        followed.isBusy = false;
      });
      followed.records = records;
    }
    this.#showProgress();
  }

  #showProgress() {
    this.dataset.progress = this.#finished && !this.#isOpening ? "done" : "under way";
  }

  onSight() {
    if (this.state === "ready") this.go(this.going);
  }

  /** @param {boolean} going */
  go(going) {
    this.going = going;
    if (this.#isOpening) return this.update();
    for (const { run } of this.runs)
      this.attempt(() => (going && this.onScreen ? run.runTo(this.generations) : run.session.pause()));
  }

  #again() {
    this.going = true;
    for (const { run } of this.runs) run.forget();
    return this.attempt(this.refresh);
  }

  labButton() {
    return this.runs[0].run.labButton();
  }

  /** Pause and progress, then whatever else is given. @param {unknown} [more] */
  toolbar(more = nothing, start = "Resume") {
    const done = this.runs.reduce((sum, { records }) => sum + records.length, 0) / this.runs.length;
    const main = this.#finished
      ? button("Run again", () => this.#again(), { icon: "reset", primary: true })
      : button(this.going ? "Pause" : done ? "Resume" : start, () => this.go(!this.going), {
          icon: this.going ? "pause" : "play",
          primary: true,
        });
    return html`<div class="row run-buttons">
      ${main}
      ${more}
      ${this.labButton()}
      <span class="row end muted">
        <progress class="brief wide-only" aria-label="Generations" max=${this.generations} value=${done}></progress>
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
