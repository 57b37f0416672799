/** The base of the chapter's two runs: <evo-run>, with the champion's brain firing beside it. */

import { html, nothing, stats } from "../../../kit/index.js";
import Run from "../../../kit/run.js";
import { liveBrain } from "../../../views/network.js";
import { Figure } from "./base.js";

export class Live extends Run {
  static styles = Figure.styles;
  static sources = [
    "runs.run.Run.step",
    "evolution.strategies.species.Speciated",
    "evolution.breeder.Breeder.child",
  ];

  /** With lasting ids, a neuron keeps its place from one champion to the next. @param {any} champion */
  async replayOf({ replay, genome }) {
    return { ...replay, ids: genome.nodes };
  }

  /** The row above the toolbar. @returns {unknown} */
  preface() {
    return nothing;
  }

  view() {
    const { brain, onFrame } = liveBrain(this, this.replay, { label: "The brain on show", aspect: 1.4 });
    return html`${this.preface()}${this.toolbar()}
      <div class="beside">
        ${this.stage({ onFrame })}
        <div class="stack">${stats(this.figures())}<div class="stack brain">${brain}</div></div>
      </div>
      ${this.tabs(this.sections())}`;
  }

  /** What comes under the pictures. @returns {Record<string, unknown>} */
  sections() {
    return { Charts: this.charts() };
  }
}
