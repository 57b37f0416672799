/** <evo-creatures-selection>: one population, and whom each method of selection picks from it. */
import { barChart, html, number, stats } from "../../kit/index.js";
import { Figure, SEED, titled } from "./parts/base.js";

/** @type {Record<string, string>} */
const METHODS = {
  own: "Your select",
  truncation: "Truncation",
  rank: "Rank",
  tournament: "Tournament of three",
};

export default class extends Figure {
  static heading = "Who gets to be a parent";
  static sources = ["evolution.selection"];
  static operator = "select";
  /** @type {typeof Figure.inputs} */
  static inputs = {
    survival: {
      value: 0.5,
      label: "Survivors",
      min: 0.05,
      max: 1,
      step: 0.05,
      help: "The share that may breed at all.",
    },
    seed: SEED,
  };

  ownHint = "It is offered the whole generation, so it does its own culling.";

  async compute() {
    const { values } = this;
    const own = await this.own?.call({ seed: values.seed });
    const { shares, ...result } = await this.call("chapters.creatures.operators.select", values);
    const share = (/** @type {unknown} */ _, /** @type {number} */ rank) =>
      Math.max(0, Math.min(Number(own[rank]) || 0, 1));
    return { ...result, shares: own ? { own: Array.from(result.fitness, share), ...shares } : shares };
  }

  view() {
    /** @type {{fitness: number[], survivors: number, shares: Record<string, number[]>}} */
    const { fitness, survivors, shares } = this.result;
    const x = Array.from(fitness, (_, i) => i + 1);
    const most = Math.max(...Object.values(shares).map((each) => Math.max(...each)));
    const population = barChart({
      label: "The fitness of each creature, the fittest first",
      x,
      xLabel: "Rank",
      yLabel: "Fitness",
      height: 170,
      marks:
        survivors < x.length
          ? [{ x: survivors + 0.5, label: survivors < x.length / 2 ? "culled →" : "← may breed" }]
          : [],
      series: [{ label: "Fitness", colour: "mean", values: fitness }],
    });
    const methods = Object.entries(shares).map(([name, picks]) => {
      const title = METHODS[name];
      const parents = picks.reduce((sum, share, i) => sum + share * fitness[i], 0);
      const chart = barChart({
        label: `${title}: the share of picks that goes to each rank`,
        x,
        xLabel: "Rank",
        yLabel: "% of picks",
        yRange: [0, 110 * most],
        height: 160,
        series: [
          {
            label: "Picks",
            colour: name === "own" ? "accent" : "best",
            values: Array.from(picks, (share) => 100 * share),
          },
        ],
      });
      const figures = stats({
        "The fittest gets": `${number(100 * picks[0], 0)}%`,
        "Parents’ fitness": number(parents, 1),
      });
      return html`<div data-method=${name}>${titled(title, [chart, figures])}</div>`;
    });
    return html`<div class="split">
        ${titled(`A first generation of ${x.length}`, population)}
        <div class="stack optional">${this.controls()}<div class="row">${this.dice("Another population")}</div></div>
      </div>
      <div class="columns ${shares.own ? "four" : "three"}">${methods}</div>`;
  }
}
