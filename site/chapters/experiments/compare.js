import { html, nothing } from "../../kit/index.js";
import { comparison } from "../../views/comparison.js";
import { Experiment } from "./parts/experiment.js";
import { commonInputs } from "./parts/form.js";

export default class extends Experiment {
  static heading = "Compare recipes";
  static sources = ["experiments.inference.difference", "experiments.jobs.RunningJob"];
  /** @type {typeof Experiment.inputs} */
  static inputs = {
    ...commonInputs({ world: "xor", seeds: 10, generations: 100, objective: "solving" }),
    recipes: { value: ["paper", "default"] },
  };

  kind = "compare";
  listLabel = "Comparisons in this browser";
  /** @type {Map<string, string>} The digests of published runs, by world, budget, recipe and seed. */
  #published = new Map();

  example() {
    return { recipes: ["default", "population=50"] };
  }

  /** Do a published comparison again. @param {Record<string, any>} values @param {import("../../views/comparison.js").Report} report */
  async repeat(values, report) {
    for (const [key, digest] of digests(report)) this.#published.set(key, digest);
    this.begin();
    while (this.state === "loading") await new Promise(requestAnimationFrame);
    await this.attempt(async () => {
      await this.change(values);
      await this.start();
    });
  }

  recipes() {
    const label = (/** @type {number} */ place, /** @type {boolean} */ isNew) =>
      isNew ? "Add a recipe" : place ? "Against" : "Baseline";
    return html`<div class="fields lines">
        ${this.list("recipes", label)}
        <p class="help">A recipe is a preset, some settings, or both: <code>default population=50 crossover.rate=0</code>. Empty a box to drop it.</p>
      </div>`;
  }

  /** @param {{world: string, objective: string, measure: string}} question @param {(changes: object) => unknown} change */
  archiveForm(question, change) {
    const fields = Object.entries(this.judging(question.world)).map(([key, choices]) =>
      this.control(key, {
        choices,
        value: question[/** @type {"objective" | "measure"} */ (key)],
        initial: undefined,
        onChange: (value) => change({ [key]: value }),
      }),
    );
    return html`<div class="fields">${fields}</div>`;
  }

  /** @param {import("../../views/comparison.js").Report} report */
  results(report) {
    const known = digests(report).filter(([key]) => this.#published.has(key));
    const same = known.filter(([key, digest]) => this.#published.get(key) === digest);
    const tally = html`<p class="repeats">${same.length} of ${known.length} finished runs ended on the published digest.</p>`;
    return { Results: html`${comparison(report)}${known.length ? tally : nothing}` };
  }
}

/** @param {import("../../views/comparison.js").Report} report */
function digests({ terms, recipes }) {
  return recipes.flatMap(({ name, runs }) =>
    runs.map(({ seed, digest }) => [[terms.world, terms.budget, name, seed].join(), digest]),
  );
}
