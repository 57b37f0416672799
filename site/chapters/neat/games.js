/** The hand design plays many games: how they scatter, and how their mean settles. */
import { histogram, html, lineChart, number, stats } from "../../kit/index.js";
import { Figure, SEED, SIDE } from "./parts/base.js";

export default class extends Figure {
  static heading = "Many games";
  static sources = ["browser.chapters.neat.snake.tally", "worlds.snake.games.play"];
  /** @type {typeof Figure.inputs} */
  static inputs = {
    games: {
      value: 100,
      label: "Games",
      min: 1,
      max: 5000,
      step: 1,
      log: true,
      help: "More games carry on from the same first ones.",
    },
    side: SIDE,
    seed: SEED,
  };

  compute() {
    return this.call("chapters.neat.snake.tally", this.values);
  }

  view() {
    const { lengths, means, error } = this.result;
    const mean = means.at(-1);
    const figures = {
      Games: number(lengths.length, 0),
      "Mean length": number(mean, 2),
      "Give or take": error === null ? "?" : number(2 * error, 2),
      Range: `${Math.min(...lengths)} to ${Math.max(...lengths)}`,
    };
    const settling = lineChart({
      label: "The mean length after each game",
      xLabel: "Games played",
      yLabel: "Length",
      x: means.map((/** @type {number} */ _, /** @type {number} */ game) => game + 1),
      legend: false,
      series: [{ label: "Mean so far", colour: "mean", values: means, width: 2 }],
    });
    const spread = histogram({
      label: "How many games ended at each length",
      values: lengths,
      xLabel: "Final length",
      yLabel: "Games",
      marks: [{ x: mean, label: "Mean" }],
    });
    return html`<div class="row">${stats(figures)}<span class="end">${this.dice("Other games", { primary: true })}</span></div>
      <div class="columns"><div><h4>Each game</h4>${spread}</div><div><h4>The mean so far</h4>${settling}</div></div>
      ${this.controls()}`;
  }
}
