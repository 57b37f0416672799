/** <evo-walker-toughness>: the two shipped champions under harder and harder shoves. */

import { html, lineChart, Widget } from "../../kit/index.js";
import { fetchShowcase } from "../../runtime/showcase.js";
import { CHAMPIONS } from "./parts/champions.js";

const SHOVES = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const LINES = [{ colour: "mean", dashed: true }, { colour: "unseen" }];

export default class extends Widget {
  static heading = "How hard a shove can it take?";
  static sources = ["browser.chapters.walker.toughness"];

  compute() {
    const examine = async (/** @type {string} */ name) =>
      this.call("chapters.walker.toughness", { showcase: await fetchShowcase(name), shoves: SHOVES });
    return Promise.all(Object.keys(CHAMPIONS).map(examine));
  }

  /** @param {string} measure @param {string} label @param {number} factor */
  #chart(measure, label, factor) {
    const series = Object.values(CHAMPIONS).map((name, n) => ({
      label: name,
      width: 2.5,
      ...LINES[n],
      values: this.result[n].map((/** @type {Record<string, number>} */ scores) => factor * scores[measure]),
    }));
    /** @type {[number, number]} */
    const yRange = [0, 1.05 * Math.max(...series.flatMap(({ values }) => values))];
    return lineChart({
      label,
      yLabel: label,
      xLabel: "Hardest shove (m/s)",
      x: SHOVES,
      series,
      yRange,
      height: 240,
    });
  }

  view() {
    return html`<div class="columns">
      ${this.#chart("upright", "Still up at the end (%)", 100)}${this.#chart("distance", "Distance (m)", 1)}
    </div>`;
  }
}
