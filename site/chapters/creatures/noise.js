/** <evo-creatures-noise>: how far noise on many weights moves a genome, and what that does to a champion. */

import { canvas, colour, histogram, html, lineChart, number, stats } from "../../kit/index.js";
import { fetchShowcase } from "../../runtime/showcase.js";
import { Figure, SEED, titled } from "./parts/base.js";

const BINS = 40;

export default class extends Figure {
  static heading = "A step, or a leap";
  static sources = [
    "brains.weights.nudge",
    "browser.chapters.creatures.operators.jumps",
    "browser.chapters.creatures.champions.mutants",
  ];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    size: {
      value: 0.3,
      label: "Size of the noise, σ",
      min: 0.01,
      max: 1,
      step: 0.01,
      help: "Its standard deviation on one weight.",
    },
    weights: {
      value: 200,
      label: "Weights, n",
      min: 1,
      max: 1000,
      step: 1,
      log: true,
      help: "How many the test genome has.",
    },
    rate: {
      value: 1,
      label: "Share that get noise",
      min: 0.01,
      max: 1,
      step: 0.01,
      help: "The chance, for each weight.",
    },
    seed: SEED,
  };

  /** @type {Uint8Array | undefined} */
  #showcase;

  async setup() {
    this.#showcase = await fetchShowcase("pellets");
  }

  async compute() {
    const { weights, ...noise } = this.values;
    const jumps = await this.call("chapters.creatures.operators.jumps", { weights, ...noise });
    const mutants = await this.call("chapters.creatures.champions.mutants", {
      choice: { showcase: this.#showcase },
      ...noise,
    });
    return { ...jumps, mutants };
  }

  /** @type {import("../../views/canvas.js").Draw} */
  #noise = (context, { width, height }) => {
    const { noise } = this.result;
    const column = width / noise.length;
    context.fillStyle = colour("line");
    context.fillRect(0, height / 2, width, 1);
    context.fillStyle = colour("changed");
    for (const [place, move] of noise.entries())
      context.fillRect(place * column, height / 2, Math.max(1, 0.7 * column), (-move * height) / 2);
  };

  view() {
    const { lengths, measured, predicted, mutants } = this.result;
    const reach = Math.max(5, Math.ceil(1.1 * Math.max(...lengths)));
    const spread = histogram({
      label: "How far each of many mutants lands from its parent",
      values: lengths,
      binWidth: reach / BINS,
      colour: "changed",
      xRange: [0, reach],
      xLabel: "Distance from the parent",
      yLabel: "Mutants",
      marks: [{ x: predicted, label: "predicted" }],
    });
    const pellets = Array.from(/** @type {number[]} */ (mutants.pellets)).sort((a, b) => b - a);
    const children = lineChart({
      label: "Pellets eaten by each of a champion's mutants, the best first",
      x: pellets.map((_, i) => i + 1),
      xRange: [0, pellets.length + 1],
      yRange: [0, Math.ceil(1.15 * Math.max(mutants.parent_pellets, pellets[0]))],
      xLabel: "Children, the best first",
      yLabel: "Pellets",
      legend: false,
      series: [
        {
          label: "Parent",
          colour: "unseen",
          values: pellets.map(() => mutants.parent_pellets),
          dashed: true,
        },
        { label: "Children", colour: "changed", values: pellets, dots: true },
      ],
    });
    const mean = pellets.reduce((sum, one) => sum + one) / pellets.length;
    return html`${titled("The noise on one mutant, weight by weight", canvas(this.#noise, { label: "A bar for each weight", height: 70 }))}
      <div class="columns">
        ${titled(`${lengths.length} mutants`, [stats({ "Predicted jump": number(predicted, 2), "Measured jump": number(measured, 2) }), spread])}
        ${titled(`On our champion’s ${mutants.weights} weights`, [
          stats({
            "Parent’s pellets (dashed)": number(mutants.parent_pellets, 2),
            "Children’s pellets": number(mean, 2),
          }),
          children,
        ])}
      </div>
      ${this.settingsPanel("Other mutants")}`;
  }
}
