import { html, legend, lineChart, nothing, number } from "../../kit/index.js";
import { comparison, inLab, sentence } from "../../views/comparison.js";
import { Experiment } from "./parts/experiment.js";
import { commonInputs } from "./parts/form.js";

/**
 * These follow evolarium.experiments.search.
 * @typedef {{number: number, state: string, recipe: string, seeds: number, value: number | null, champion: number | null, population: number | null}} Tried An invalid score is null.
 * @typedef {object} Findings
 * @property {string} label
 * @property {string} measure
 * @property {number} direction
 * @property {Tried[]} trials
 * @property {Record<string, number>} importances
 * @property {import("../../views/comparison.js").Report | null} final
 * @property {Tried | null} winner
 */

const STATES = { complete: "mean", pruned: "worst", running: "best" };
const common = commonInputs({ world: "xor", seeds: 3, generations: 40, objective: "solving" });

export default class extends Experiment {
  static heading = "Search for better settings";
  static sources = ["experiments.search"];
  /** @type {typeof Experiment.inputs} */
  static inputs = {
    ...common,
    measure: {
      ...common.measure,
      help: "What is scored. Higher is better, unless the search is for the time to solve.",
    },
    seeds: { ...common.seeds, min: 1, help: "Runs in a trial, unless it is pruned." },
    trials: {
      value: 30,
      label: "Trials",
      help: "How many recipes to try.",
      min: 1,
      max: 1000,
      step: 1,
      log: true,
    },
    start: { value: "paper", label: "Start from" },
    over: { value: ["neat.split=0.01..0.5", "neat.new_link=0.01..0.9", "neat.activation", "crossover.rate"] },
  };

  kind = "search";
  listLabel = "Searches in this browser";
  wheels = ["optuna", "colorlog", "packaging", "tqdm"];
  /** @type {{study: string, number: number, links: Record<string, string>} | undefined} */
  #picked;

  example() {
    return { start: "default", over: ["population=20..200"] };
  }

  recipes() {
    return html`<div class="fields lines">
        ${this.control("start", { initial: undefined })}
        ${this.list("over", (_, isNew) => (isNew ? "Add a setting" : "Vary"))}
        <p class="help">Vary a setting over all that it allows, a range (<code>population=20..200</code>) or a list
          (<code>population=50/100</code>). Empty a box to drop it.</p>
      </div>`;
  }

  /** @param {Findings} findings */
  results(findings) {
    const tried = findings.trials.filter(({ seeds }) => seeds);
    const { final, label, measure } = findings;
    const byMean = tried
      .filter(({ population }) => population !== null)
      .sort((a, b) => Number(a.population) - Number(b.population));
    const hasFinal = final?.recipes.some(({ runs }) => runs.length);
    return {
      Results: html`<div class="columns">
          ${this.#scatter(tried, "number", "value", "Trial", sentence(label))}
          ${this.#scatter(byMean, "population", "champion", `Population's ${measure}`, `Champion's ${measure}`)}
        </div>
        ${legend(Object.entries(STATES).map(([state, colour]) => ({ label: sentence(state), colour })))}
        <div class="narrow-only">${this.#chosen(tried)}</div>
        ${this.state === "done" ? winner(findings) : nothing}`,
      Trials: html`<div class="split">${this.#table(findings, tried)}${importances(findings)}</div>${this.#chosen(tried)}`,
      Final:
        final && hasFinal
          ? html`<h3>The best trials again, on fresh seeds</h3>${comparison(final)}`
          : nothing,
    };
  }

  /** @param {Tried[]} trials @param {"number" | "population"} x @param {"value" | "champion"} y @param {string} xLabel @param {string} yLabel */
  #scatter(trials, x, y, xLabel, yLabel) {
    const series = Object.entries(STATES).map(([state, colour]) => ({
      label: sentence(state),
      colour,
      dots: true,
      values: trials.map((trial) => (trial.state === state ? trial[y] : null)),
    }));
    const places = trials.map((trial) => Number(trial[x]));
    const [first = 0, last = 0] = [places[0], places.at(-1)];
    const margin = 0.04 * (last - first || Math.abs(last)) || 1;
    const picked = this.#pickedAmong(trials);
    return lineChart({
      label: `${yLabel} against ${xLabel.toLowerCase()}, a dot for each trial`,
      x: places,
      xRange: [first - margin, last + margin],
      series,
      xLabel,
      yLabel,
      legend: false,
      marks: picked ? [{ x: Number(picked[x]), label: `Trial ${picked.number}` }] : [],
      onPick: (place) => this.#pick(trials[places.indexOf(place)].number),
    });
  }

  /** @param {Findings} findings @param {Tried[]} tried */
  #table({ label, direction }, tried) {
    const seedsOf = (/** @type {Tried} */ { value, seeds }) => (value === null ? 0 : seeds);
    const ranked = tried.toSorted(
      (a, b) => seedsOf(b) - seedsOf(a) || direction * (Number(b.value) - Number(a.value)),
    );
    const rows = ranked.map(
      (trial) => html`<tr>
        <td><button class="quiet" aria-label="Trial ${trial.number}" @click=${() => this.#pick(trial.number)}>${trial.number}</button></td>
        <td class="number">${number(trial.value)}</td><td class="number">${trial.seeds}</td>
        <td class="recipe">${trial.recipe}</td></tr>`,
    );
    return html`<div class="scrolls listing" tabindex="0"><table>
      <thead><tr><th>Trial</th><th class="number">${sentence(label)}</th><th class="number">Seeds</th><th>Settings</th></tr></thead>
      <tbody>${rows}</tbody></table></div>`;
  }

  /** @param {number} number */
  #pick(number) {
    return this.attempt(async () => {
      const links = await this.ask("links", { name: `trial ${number}` });
      this.#picked = { study: this.status?.report.study, number, links };
    });
  }

  /** @param {Tried[]} trials */
  #pickedAmong(trials) {
    return trials.find(
      ({ number }) => this.#picked?.study === this.status?.report.study && number === this.#picked?.number,
    );
  }

  /** @param {Tried[]} tried */
  #chosen(tried) {
    const trial = this.#pickedAmong(tried);
    if (!trial)
      return html`<p class="help">Pick a trial, in the table or a chart, to open its runs in the Lab.</p>`;
    const links = Object.entries(this.#picked?.links ?? {}).map(
      ([seed, link]) => html`<a href=${inLab(link)} target="_blank">seed ${seed}</a>`,
    );
    return html`<p class="row picked"><strong>Trial ${trial.number}</strong> in the Lab: ${links}</p>`;
  }
}

/** @param {Findings} findings */
function importances({ importances }) {
  const rows = Object.entries(importances).map(
    ([
      key,
      share,
    ]) => html`<div class="share"><span class="recipe">${key}</span><b>${number(100 * share, 0)}%</b>
      <i style="width: ${100 * share}%"></i></div>`,
  );
  const help = rows.length
    ? "How far the best trials stand apart in each setting."
    : "It needs five complete trials.";
  return html`<div class="stack"><strong>Importance</strong>${rows}<p class="help">${help}</p></div>`;
}

/** @param {Findings} findings */
function winner({ winner }) {
  const words = winner
    ? html`<strong>Trial ${winner.number} wins:</strong> <span class="recipe">${winner.recipe}</span>`
    : html`<strong>No winner.</strong> No trial clearly beat the start on fresh seeds.`;
  return html`<p class="panel winner" role="status">${words}</p>`;
}
