/** The base of the chapter's two runs: <evo-run>, with the champion's brain firing beside it. */
import { liveBrain } from "../../views/network.js";
import { html, nothing, stats } from "../kit/index.js";
import Run from "../run.js";
import { Figure } from "./parts.js";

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
    if (name === "runs.step") return super.call("neat_runs.step", { ...keywords, show: this.demonstrate });
    return super.call(name === "runs.replay" ? "neat_runs.replay" : name, keywords);
  }

  /** Options for the player. @returns {import("../../views/player.js").Options} */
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
