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

  /** When to stop for a demonstration, as `neat_runs.step` takes it. */
  demonstrate = "never";

  /** Two of the base's calls go to versions that tell more. @param {string} name @param {Record<string, unknown>} [keywords] */
  call(name, keywords) {
    if (name === "engine.runs.step")
      return super.call("chapters.neat.evolution.step", { ...keywords, show: this.demonstrate });
    return super.call(name === "engine.runs.replay" ? "chapters.neat.evolution.replay" : name, keywords);
  }

  /** Options for the player. @returns {import("../../../views/player.js").Options} */
  staging() {
    return {};
  }

  /** The row above the toolbar. @returns {unknown} */
  preface() {
    return nothing;
  }

  view() {
    const { brain, onFrame } = liveBrain(this, this.replay, { label: "The brain on show", aspect: 1.4 });
    return html`${this.preface()}${this.toolbar()}
      <div class="beside">
        ${this.stage({ onFrame, ...this.staging() })}
        <div class="stack">${stats(this.figures())}<div class="stack brain">${brain}</div></div>
      </div>
      ${this.charts()}${this.extras()}${this.form()}`;
  }
}
