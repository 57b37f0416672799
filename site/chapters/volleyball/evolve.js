/** <evo-volleyball-evolve>: self-play from nothing, with the champion's network firing beside the match. */

import { html, lineChart, number } from "../../kit/index.js";
import Run from "../../kit/run.js";
import { liveBrain } from "../../views/network.js";

/** Returns swing with the opponent that a generation draws, so the headline is the mean of this many. */
const GENERATIONS_AVERAGED = 20;

export default class extends Run {
  static heading = "Self-play, live";
  static styles = ["chapters/volleyball/styles.css"];
  static sources = ["worlds.volleyball.world.Volleyball.plan", "evolution.strategies.cloud"];
  /** @type {typeof Run.inputs} */
  static inputs = {
    ...Run.inputs,
    world: { value: "volleyball" },
    pace: { value: 60, min: 0.1 },
    show: { value: "world. brain.hidden cloud.size" },
  };

  extrasName = "Champion";
  #network = /** @type {ReturnType<typeof liveBrain>} */ ({});

  view() {
    this.#network = liveBrain(this, this.replay, { label: "The network of the player on show", height: 230 });
    return super.view();
  }

  stage() {
    return super.stage({ onFrame: this.#network.onFrame });
  }

  figures() {
    const recent = this.records.filter(
      ({ generation }) => generation > this.generation - GENERATIONS_AVERAGED,
    );
    const returns = recent.reduce((sum, record) => sum + record.returns, 0) / recent.length;
    return {
      Generation: this.generation,
      [`Returns, last ${GENERATIONS_AVERAGED} generations`]: number(returns, 2),
    };
  }

  /** @param {string} label @param {string} yLabel @param {Record<string, Omit<import("../../views/charts.js").Series, "values">>} lines By the records' key. */
  #chart(label, yLabel, lines) {
    const column = (/** @type {string} */ key) => this.records.map((record) => record[key]);
    return lineChart({
      label,
      yLabel,
      xLabel: "Generation",
      x: column("generation"),
      series: Object.entries(lines).map(([key, line]) => ({ ...line, values: column(key) })),
      legend: true,
      marks: this.marks(),
      onPick: (generation) => this.watch(generation),
      height: 200,
    });
  }

  charts() {
    return html`${this.#chart("The population's mean returns and score in its own drills", "In a drill", {
      returns: { label: "Returns in training", colour: "best" },
      points: { label: "Score in training", colour: "mean" },
    })}
      <p class="help wide-only">The match on show is against an ancestor. Click a chart to watch any generation.</p>`;
  }

  extras() {
    return html`<div class="split">
      <div class="stack">${this.#network.brain}</div>
      ${this.#chart("The champion's fitness in whole matches against its judges", "Fitness", {
        unseen: { label: "Champion against its judges", colour: "unseen", width: 3 },
      })}
    </div>`;
  }
}
