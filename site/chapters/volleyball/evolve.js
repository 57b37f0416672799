/** <evo-volleyball-evolve>: self-play from nothing, with the champion's network firing beside the match. */

import { html, lineChart, number } from "../../kit/index.js";
import Run from "../../kit/run.js";
import { liveBrain } from "../../views/network.js";

export default class extends Run {
  static heading = "Self-play, live";
  static sources = ["worlds.volleyball.world.Volleyball.plan", "evolution.strategies.cloud"];
  /** @type {typeof Run.inputs} */
  static inputs = {
    ...Run.inputs,
    world: { value: "volleyball" },
    pace: { value: 60, min: 0.1 },
    show: { value: "world. neat.split neat.new_link cloud.haste" },
  };

  stage() {
    const label = "The network of the player on show";
    const { brain, onFrame } = liveBrain(this, this.replay, { label, height: 250 });
    return html`${super.stage({ onFrame })}${brain}`;
  }

  figures() {
    const record = this.records.at(-1);
    return {
      Generation: this.generation,
      "Champion's fitness": number(record?.unseen, 2),
      "Returns a match": number(record?.returns, 1),
    };
  }

  charts() {
    const shared = {
      x: this.records.map(({ generation }) => generation),
      xLabel: "Generation",
      marks: this.marks(),
      onPick: (/** @type {number} */ generation) => this.watch(generation),
      height: 200,
    };
    /** @param {string} label @param {string} colour @param {string} key */
    const line = (label, colour, key) => ({
      label,
      colour,
      values: this.records.map((record) => record[key]),
    });
    return html`${lineChart({
      ...shared,
      label: "The champion's fitness against the fixed opponents",
      yLabel: "Fitness",
      series: [{ ...line("Champion against the fixed opponents", "unseen", "unseen"), width: 3 }],
    })}
      ${lineChart({
        ...shared,
        label: "The population's mean returns and score in its own matches",
        yLabel: "In a match",
        series: [line("Returns in training", "best", "returns"), line("Score in training", "mean", "points")],
      })}
      <p class="help">The match on show is against the keeper. Click a chart to watch any generation.</p>`;
  }
}
